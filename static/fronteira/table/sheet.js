// The sheet that slides over the table. htmx fills it.

import { byId, table } from "./screen.js";

export const sheet = byId("sheet");
const body = byId("sheet-body");
let address = null;
let touched = false;
let answered = null;

export function showTemplate(id) {
  address = null;
  body.replaceChildren(byId(id).content.cloneNode(true));
  open();
}

function open() {
  touched = false;
  if (!sheet.open) sheet.showModal();
}

/** Let the open sheet follow the game again, so that it shows what its tap has done. */
export const stayOpen = () => (touched = false);

/** Return what `retype` needs to bring this form back as it is now. */
export const typedInto = (form, button) => ({ address, tap: button.dataset.tap, fields: [...new FormData(form)] });

/** Open a sheet again, with its form filled in as it was sent. */
export async function retype({ address: from, tap, fields }) {
  await htmx.ajax("GET", from, { target: body });
  await answered;
  const form = [...body.querySelectorAll("[data-tap]")].find((button) => button.dataset.tap === tap)?.form;
  if (!form) return;
  touched = true;
  for (const [name, value] of fields) form.elements[name].value = value;
  for (const details of body.querySelectorAll("details")) details.open = details.contains(form);
}

// A request from the table itself only refreshes the open sheet. Any other comes from a press.
const unasked = (event) => event.detail.requestConfig.elt === table;

/** Return whether the answer from this address is to be shown, and if so note where it came from. */
function takes(event, from) {
  if (unasked(event) && (touched || !sheet.open)) return false;
  address = from;
  return true;
}

/** Answer a request of htmx's with this promise of HTML, in place of a server. With null there is no such sheet. */
export function answer(event, promised) {
  event.preventDefault();
  answered = promised.then((html) => {
    if (html === null) sheet.close();
    else if (takes(event, event.detail.pathInfo.requestPath)) htmx.swap(body, html, { swapStyle: "innerHTML", settleDelay: 0 });
  });
}

body.addEventListener("htmx:beforeSwap", (event) => {
  if (!takes(event, event.detail.pathInfo.finalRequestPath)) event.detail.shouldSwap = false;
});
body.addEventListener("htmx:afterSwap", () => {
  open();
  // A sheet from the journal does not depend on the game, and is read from its top.
  if (!body.querySelector("[data-still]")) return;
  address = null;
  sheet.scrollTop = 0;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => unasked(event) || showTemplate("no-sheet"));
}

sheet.addEventListener("click", (event) => {
  touched = true;
  if (event.target === sheet || event.target.closest("[data-close]")) sheet.close();
});
// The next person to hold the phone must not glimpse these cards.
sheet.addEventListener("close", () => sheet.open || body.replaceChildren());
sheet.addEventListener("keydown", () => (touched = true));

// An open sheet follows the game, until its reader has begun to use it.
table.addEventListener("drawn", () => {
  if (sheet.open && !touched && address) htmx.ajax("GET", address, { source: table, target: body }).catch(() => {});
});
