// Send the queued taps one at a time. A tap's body is fixed when first sent, so its key makes a resend harmless.

import { deadline } from "./deadline.js";
import { showDouble } from "./doubles.js";
import { catchUp } from "./live.js";
import { newKey } from "./new-key.js";
import { byId, dealt, draw, phrases, showMissed, showTrouble, shownPrompt, shownRevision, table } from "./screen.js";
import { server } from "./server.js";
import { PREFIX, forget, keep, waiting } from "./store.js";

const RETRY_MS = [300, 1000, 2000, 3000];
const QUESTIONS = ["ends_game", "night_finished", "rules_changed"];
// These make no revision, so an Undo is never meant for them.
const NO_MOVES = ["chairs", "done"];
// For this long after a score tap, Undo is meant for that tap, whoever else has tapped since.
const STILL_MINE_MS = 20_000;
let sending = false;
let failures = 0;
let retry;
// The tap that the server would not take. After a reload it is sent again, and is held again.
let held = null;
// The revision that our last tap made, which the screen may not show yet.
let made = 0;
// The revision and the time of each score tap from this page that was taken, oldest first.
const mine = [];
// The prompt that the last tap to be taken was an answer to.
let answeredPrompt = null;

const bodyOf = ({ tap, revision, seen, sure, again }) => JSON.stringify({ tap, revision, seen, sure, again });
const latestRevision = () => Math.max(shownRevision(), made);
const keepsScore = () => byId("state").dataset.keeping === "score";

export const isSending = () => sending;

/** Return the first tap in the queue if the server has refused it, or else null. */
export function heldTap() {
  const [first] = waiting();
  return first && held?.key === first.key && bodyOf(held) === bodyOf(first) ? held : null;
}

/** Add a tap to the end of the queue. If a tap is held, the new one may go `ahead` of it, and also `instead` of it. */
export function add(entry, { ahead = false, instead = false } = {}) {
  const line = waiting();
  const blocked = ahead && heldTap();
  const place = blocked ? blocked.place - 1 : (line.at(-1)?.place ?? 0) + 1;
  const revision = blocked || !line.length ? latestRevision() : null;
  keep({ ...entry, key: newKey(), place, revision, seen: latestRevision() });
  if (blocked) {
    // A stale tap keeps its revision, and so is asked about again.
    if (instead) forget(blocked);
    else if (blocked.code !== "stale_revision") keep({ ...line[0], revision: null });
    held = null;
  }
  pump();
}

/** Undo the last tap. One that the server cannot have applied just leaves the queue. Any other is named in `entry`. */
export function undo(entry) {
  const line = waiting();
  const last = line.filter((it) => it.tap.do !== "undo" && !NO_MOVES.includes(it.tap.do) && !undoOf(it)).at(-1);
  if (!last) {
    const own = mine.pop();
    add({ ...entry, tap: { ...entry.tap, of: own && Date.now() - own.at < STILL_MINE_MS ? own.revision : latestRevision() } });
  } else if (last.revision === null || last.key === heldTap()?.key) {
    passOn(last, last.revision);
    forget(last);
    pump();
  } else {
    add({ ...entry, undoes: last.key });
  }
}

const undoOf = (entry) => waiting().find((it) => it.undoes === entry.key);

/** Deal with the held tap as the user chose: "sure", "again", "anyway", "skip" or "discard". */
export function release(how) {
  if (!heldTap()) return;
  const [first, ...rest] = waiting();
  if (how === "sure" || how === "again") keep({ ...first, [how]: true });
  else if (how === "anyway") keep({ ...first, revision: shownRevision() });
  else if (how === "skip") passOn(first, shownRevision());
  else [first, ...rest].reverse().forEach(forget);
  held = null;
  pump();
}

/** Remove a finished tap from the queue, and give the next one the revision to be sent with. */
function passOn(done, revision) {
  const [first, next] = waiting();
  // Another tab may have had the same answer sooner.
  if (first?.key !== done.key) return;
  if (next?.revision === null) keep({ ...next, revision });
  forget(done);
}

/** Drop a quick repeat of a card if the table still asks what the first one answered. */
function dropDoubles() {
  const [first] = waiting();
  if (!first?.repeats || first.prompt || first.tap.do !== "card" || shownPrompt() !== answeredPrompt) return;
  showDouble();
  drop(first);
  dropDoubles();
}

/** Remove the first tap, which the server has not applied, along with any Undo that was meant for it. */
function drop(entry) {
  if (undoOf(entry)) forget(undoOf(entry));
  passOn(entry, entry.revision);
}

/** Send the first tap, and go on until the queue is empty or a tap is held. */
export async function pump() {
  clearTimeout(retry);
  dropDoubles();
  const [first] = waiting();
  // The request leaves first, so that the server works while the page shows the queue.
  const answer = sending || !first || heldTap() ? null : start(first);
  if (!first) byId("outage").hidden = true;
  table.dispatchEvent(new Event("queued"));
  if (!answer) return catchUp();
  const answered = await answer;
  sending = false;
  failures = answered ? 0 : failures + 1;
  if (answered) return pump();
  retry = setTimeout(pump, RETRY_MS[failures - 1] ?? RETRY_MS.at(-1));
  catchUp();
}

function start(entry) {
  sending = true;
  entry.revision ??= latestRevision();
  entry.prompt ??= shownPrompt();
  keep(entry);
  return post(entry);
}

/** Send one tap and draw the answer. Return false if it must be sent again. */
async function post(entry) {
  let answer, html;
  try {
    answer = await server.fetch(table.dataset.taps, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": entry.key, "X-CSRFToken": csrfToken() },
      body: bodyOf(entry),
      signal: deadline(),
    });
    html = await answer.text();
  } catch {
    return false;
  }
  const [revision, code] = ["Tap-Revision", "Tap-Held"].map((name) => answer.headers.get(name));
  showTrouble(code ? 200 : answer.status);
  byId("outage").hidden = answer.status !== 503;
  if (!revision && !code) return false;
  if (code && dealt && !entry.typed && !QUESTIONS.includes(code)) {
    // Sent again later, it might draw a card that nobody is asking for any more.
    showMissed((await draw(html)) ? byId("hold").querySelector("p").textContent : phrases.tooLate);
    forget(entry);
  } else if (code && (undoOf(entry) || (entry.repeats && code === "out_of_turn"))) {
    // Nobody need be asked about a tap that they have undone, or a double that has nowhere to go.
    await draw(html);
    drop(entry);
  } else if (code === "not_undone") {
    await draw(html);
    showMissed(byId("hold").querySelector("p")?.textContent ?? phrases.notUndone);
    drop(entry);
  } else if (code) {
    // If a newer table is already shown, this hold is not drawn. Sending again gets one that is.
    if (!(await draw(html))) return false;
    held = { ...entry, code, shown: shownRevision() };
  } else {
    await draw(html);
    made = Number(revision);
    answeredPrompt = entry.prompt;
    const itsUndo = undoOf(entry);
    if (itsUndo) keep({ ...itsUndo, tap: { ...itsUndo.tap, of: made } });
    else if (!keepsScore()) mine.length = 0;
    else if (entry.tap.do !== "undo" && !NO_MOVES.includes(entry.tap.do)) mine.push({ revision: made, at: Date.now() });
    passOn(entry, made);
  }
  return true;
}

// The cookie is read each time, since signing in again in any tab changes it.
function csrfToken() {
  const name = `${table.dataset.csrfCookie}=`;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(name))?.slice(name.length) ?? "";
}

table.addEventListener("drawn", () => {
  // A tap that waits for somebody's answer is tried again whenever the table moves on.
  if (held?.code !== "must_wait" || held.shown === shownRevision()) return;
  held = null;
  pump();
});
addEventListener("online", pump);
document.addEventListener("visibilitychange", pump);
addEventListener("storage", (event) => {
  if (!event.key?.startsWith(PREFIX)) return;
  // Another tab changed the queue, and will send it. This tab waits, and sends only what that one leaves.
  table.dispatchEvent(new Event("queued"));
  clearTimeout(retry);
  retry = setTimeout(pump, RETRY_MS.at(-1));
});
