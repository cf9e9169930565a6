// Make the calls to a server that Python asks for. Python decides what to send, and what the replies mean.

import { deadline } from "../table/deadline.js";
import { nextCall } from "./python.js";
import { language } from "./settings.js";

let running = Promise.resolve();
let waiting = null;

/** Run the errands once more, after any run that is under way. */
export function runErrands() {
  waiting ??= running.catch(() => {}).then(run);
  return (running = waiting);
}

async function run() {
  waiting = null;
  for (let call = await nextCall(null); call; ) call = await nextCall(await replyTo(call));
}

async function replyTo({ url, token, body }) {
  const headers = { "Accept-Language": language() };
  if (token) headers.Authorization = `Bearer ${token}`; // English: HTTP
  if (body) headers["Content-Type"] = "application/json";
  try {
    const request = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
    const answer = await fetch(url, { ...request, credentials: "omit", cache: "no-store", signal: deadline() });
    return { status: answer.status, text: await answer.text() };
  } catch {
    return { status: 0, text: "" };
  }
}
