// Following the game. The stream only says that there is a newer revision; the fragment shows it.

import { draw, revisionOf, showSignal, showTrouble, shownRevision, table } from "./screen.js";

const RETRY_MS = 3000;
let stream, retry, fetching;
let heard = 0;
let busy = () => false;

/** `sending` says when a tap is on its way: its answer brings the table, so there is no need to fetch it too. */
export function follow(sending = busy) {
  busy = sending;
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}

export async function catchUp() {
  if (fetching || busy() || heard <= shownRevision()) return;
  fetching = true;
  const wanted = heard;
  const drawn = await refresh();
  fetching = false;
  if (!drawn) lost();
  else if (heard > wanted) catchUp();
}

async function refresh() {
  try {
    const answer = await fetch(table.dataset.now, { signal: AbortSignal.timeout(8000) });
    showTrouble(answer.status);
    if (!answer.ok) return false;
    const html = await answer.text();
    if (revisionOf(html) > shownRevision()) await draw(html);
    return true;
  } catch {
    return false;
  }
}

function hear(revision) {
  heard = Math.max(heard, revision);
  catchUp();
}

function connect() {
  clearTimeout(retry);
  // Browsers allow six connections to a server, so a hidden tab gives its own back.
  stream?.close();
  if (document.hidden) return;
  const address = new URL(table.dataset.stream, location);
  address.searchParams.set("after", shownRevision());
  stream = new EventSource(address);
  stream.onopen = () => {
    showSignal({ live: true });
    showTrouble(200);
  };
  stream.onmessage = (message) => hear(Number(message.lastEventId));
  stream.onerror = lost;
  // Only a secure page has the wake lock, and a low battery may refuse it.
  navigator.wakeLock?.request().catch(() => {});
}

function lost() {
  stream?.close();
  showSignal({ live: false });
  clearTimeout(retry);
  // A stream does not tell why it was refused. The fragment does, and keeps the table moving meanwhile.
  retry = setTimeout(() => refresh().then(connect), RETRY_MS);
}
