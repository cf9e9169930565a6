// Follow a link, or switch the language, only once the server has answered. The browser's error page would take the
// table and its pad away.

import { deadline } from "./deadline.js";
import { phrases, showMissed, table } from "./screen.js";
import { server } from "./server.js";

async function serverAnswers() {
  try {
    return (await server.fetch(table.dataset.now, { method: "HEAD", signal: deadline() })).status < 500;
  } catch {
    return false;
  }
}

async function leave(from, go) {
  if (await serverAnswers()) return go();
  // An open sheet would cover the message.
  from.closest("dialog")?.close();
  showMissed(phrases.noAnswer);
}

table.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || link.target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  leave(link, () => location.assign(link.href));
});

table.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  leave(form, () => form.submit());
});
