// Put a whole page that Python has drawn in the place of the one that is shown.

const BOUNCE_MS = 400;
const BOUNCE_PX = 20;
const sheetsOf = (page) => [...page.head.querySelectorAll("link[rel=stylesheet]:not([data-stays])")];
const hrefOf = (link) => link.getAttribute("href");

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** Add an element to the head, and wait until its file has loaded. */
export function loaded(tag, attributes) {
  const element = Object.assign(document.createElement(tag), attributes);
  return new Promise((resolve, reject) => {
    Object.assign(document.head.appendChild(element), { onload: resolve, onerror: reject });
  });
}

/** Show the page, without its scripts. If it is the `samePage` as before, the reader stays where they were in it. */
export async function drawPage(html, { samePage, keepTyped }) {
  const page = parsed(html);
  const [wanted, old] = [sheetsOf(page).map(hrefOf), sheetsOf(document)];
  if (String(wanted) !== String(old.map(hrefOf))) {
    await Promise.all(wanted.map((href) => loaded("link", { rel: "stylesheet", href })));
    for (const link of old) link.remove();
  }
  for (const meta of page.head.querySelectorAll("meta[name=htmx-config]")) document.head.append(meta);
  for (const time of page.querySelectorAll("time")) time.textContent = dayOf(time.dateTime, page.documentElement.lang);
  const [focused, top] = [document.activeElement?.id, scrollY];
  if (samePage) keepPlace(page, keepTyped);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  document.body = page.body;
  scrollTo(0, samePage ? top : 0);
  if (samePage && focused) document.getElementById(focused)?.focus({ preventScroll: keepTyped });
  document.querySelector(".notice.error:not([hidden])")?.scrollIntoView({ block: "nearest" });
}

function keepPlace(page, keepTyped) {
  for (const details of document.querySelectorAll("details[id][open]")) page.getElementById(details.id)?.setAttribute("open", "");
  if (!keepTyped) return;
  for (const field of document.querySelectorAll("input[id]")) page.getElementById(field.id)?.setAttribute("value", field.value);
}

// A day with no time would be read as midnight in Greenwich, which is the day before in America.
const dayOf = (text, code) => new Date(text.includes("T") ? text : `${text}T12:00`).toLocaleDateString(code, { dateStyle: "medium" });

let lastPress = null;
let guarded = null;

/** Ignore the second half of a double tap, which would land on whatever the next page has in that place. */
export const ignoreSecondPress = () => (guarded = lastPress);

addEventListener(
  "click",
  (event) => {
    lastPress = event;
    const near = guarded && event.detail && Math.hypot(event.clientX - guarded.clientX, event.clientY - guarded.clientY) < BOUNCE_PX;
    if (!near || event.timeStamp - guarded.timeStamp > BOUNCE_MS) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
