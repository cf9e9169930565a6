// Run the table's own scripts on its page, and answer what they would ask of a server.

import { server } from "../table/server.js";
import { ask } from "./python.js";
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

/** Wait until every tap has been played, or one of them is held with a question. */
export async function tapsPlayed() {
  const table = document.getElementById("table");
  const waits = () => table.dataset.unsent > 0 && ["holding", "outage", "trouble"].every((id) => document.getElementById(id).hidden);
  while (waits()) await new Promise((resolve) => table.addEventListener("queued", resolve, { once: true }));
}

/** Show, away from the table, for which nights it still has taps in its queue. */
export function showWaitingTaps() {
  const queued = Object.keys(localStorage);
  for (const part of document.querySelectorAll("[data-queue]")) part.hidden = !queued.some((it) => it.startsWith(part.dataset.queue));
}

// Only a secure page has the wake lock, and a low battery may refuse it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

async function sheetAt(route) {
  const { status, html } = await ask({ route });
  return status === 200 ? html : null;
}

/** Start the scripts of the table that is shown. `fragment` is how it has changed since its page was drawn. */
export async function sitAtTheTable(page, fragment) {
  server.fetch = answerFromThePhone;
  const scripts = [...parsed(page).scripts].map((it) => ({ src: it.getAttribute("src"), type: it.type, async: false }));
  // Before the other scripts, which read the table as they start.
  if (fragment) (await import("../table/patch.js")).patchParts(fragment);
  await Promise.all(scripts.map((script) => loaded("script", script)));
  const [{ answer }, { draw }] = await Promise.all([import("../table/sheet.js"), import("../table/screen.js")]);
  // Again, since the pad is in no fragment, and follows one only by those scripts.
  if (fragment) await draw(fragment);
  document.addEventListener("htmx:beforeRequest", (event) => answer(event, sheetAt(event.detail.pathInfo.requestPath)));
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
