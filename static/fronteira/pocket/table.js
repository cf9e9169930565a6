// Run the table's own scripts on its page, and answer what they would ask of a server.

import { server } from "../table/server.js";
import { ask, read } from "./python.js";
import { loaded, parsed } from "./screen.js";

async function answerFromThePhone(route, { method, body, headers }) {
  // The table asks this before it follows a link, and the pocket is always there.
  if (method === "HEAD") return new Response();
  try {
    const answer = await ask({ route, method, body, key: headers["Idempotency-Key"] });
    return new Response(answer.html, answer);
  } catch (error) {
    console.error(error);
    return new Response("", { status: 503 });
  }
}

// Only a secure page has the wake lock, and a low battery may refuse it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

export async function sitAtTheTable(html) {
  server.fetch = answerFromThePhone;
  const scripts = [...parsed(html).scripts].map((it) => ({ src: it.getAttribute("src"), type: it.type, async: false }));
  await Promise.all(scripts.map((script) => loaded("script", script)));
  const { answer } = await import("../table/sheet.js");
  document.addEventListener("htmx:beforeRequest", (event) => {
    const sheet = read({ route: event.detail.pathInfo.requestPath });
    answer(event, sheet.status === 200 ? sheet.html : null);
  });
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
