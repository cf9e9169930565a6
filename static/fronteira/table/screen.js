// Drawing the table from the server's fragments.

export const byId = (id) => document.getElementById(id);
export const table = byId("table");
export const shownRevision = () => Number(byId("state").dataset.revision);

// A control that is replaced between a finger's down and its up never gets the click.
let lifted = Promise.resolve();
table.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#seats button, #asks, #hold")) return;
  lifted = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve, 40), { once: true });
    setTimeout(resolve, 600);
  });
});

/** Says whether it drew. */
export async function draw(html) {
  await lifted;
  // Answers can overtake each other.
  if (revisionOf(html) < shownRevision()) return false;
  const focused = document.activeElement;
  htmx.swap(table, html, { swapStyle: "none", settleDelay: 0 });
  if (focused.id && document.activeElement !== focused) byId(focused.id)?.focus({ preventScroll: true });
  showWhoActs();
  table.dispatchEvent(new Event("drawn"));
  return true;
}

export const revisionOf = (html) => Number(/data-revision="(\d+)"/.exec(html)[1]);

function showWhoActs() {
  (table.querySelector(".ending") ?? table.querySelector(".seat[aria-current]"))?.scrollIntoView({ block: "nearest" });
}

const TROUBLES = {
  401: "You have been signed out. Nothing is lost.",
  403: "The server no longer trusts this page. Nothing is lost.",
  404: "This table is gone, or no longer open to you.",
};

/** Say why the server turns this page away, given the status of its answer; any other status clears it. */
export function showTrouble(status) {
  const trouble = byId("trouble");
  trouble.hidden = !(status in TROUBLES);
  trouble.querySelector("span").textContent = TROUBLES[status] ?? "";
  trouble.querySelector("a").hidden = status === 404;
}

const signal = { live: null, unsent: 0 };

export function showSignal(change) {
  const { live, unsent } = Object.assign(signal, change);
  const text = unsent ? `${unsent} unsent` : live === null ? "" : live ? "live" : "offline";
  const element = byId("signal");
  element.dataset.state = unsent ? "unsent" : text;
  if (element.textContent !== text) element.textContent = text;
}

export function showStory(open) {
  table.classList.toggle("story-open", open);
  byId("story-toggle").ariaExpanded = open;
}

byId("story-toggle").addEventListener("click", () => showStory(!table.classList.contains("story-open")));
// The dock grows and shrinks, and takes its room from the seats.
new ResizeObserver(showWhoActs).observe(byId("scroller"));
