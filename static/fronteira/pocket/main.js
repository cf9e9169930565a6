// The pocket table's one page. It starts Python, and then shows whatever page that gives for the address's fragment.

import { runErrands } from "./errands.js";
import { lastScreen } from "./last-screen.js";
import { askToKeepStorage, prepareForNoNetwork, showPhone } from "./phone.js";
import { ask, inFull, started, watchTheStart } from "./python.js";
import "./saving.js";
import { drawPage, ignoreSecondPress } from "./screen.js";
import { language, remember } from "./settings.js";
import { showWaitingTaps, sitAtTheTable, tapsPlayed } from "./table.js";

const HOME = "#/";
const SETTINGS = "#/settings/";
const route = () => location.hash || HOME;
let atTheTable = false;
let shown = null;
// One page is drawn at a time, in the order asked for.
let turn = Promise.resolve();
let posting = false;

const inTurn = (work) => (turn = turn.then(work).catch(showFailure));

async function visit(request, { errands = true } = {}) {
  let answer = await ask(request);
  while (answer.headers.Location) {
    // Only the front page stays in the history behind what it leads to. A form or a link that is used up does not.
    const leavesHome = route() === HOME && answer.headers.Location !== HOME;
    history[leavesHome ? "pushState" : "replaceState"](null, "", answer.headers.Location);
    answer = await ask({ route: route() });
  }
  if (!errands && answer.html === shown?.html) return;
  await show(answer.html, { keepTyped: !errands });
  if (errands) catchUp();
}

async function show(html, { keepTyped = false, fragment } = {}) {
  await drawPage(html, { samePage: shown?.route === route(), keepTyped });
  shown = { route: route(), html };
  sessionStorage.setItem("fronteira:pocket:route", route());
  atTheTable = Boolean(document.getElementById("table"));
  if (atTheTable) await sitAtTheTable(html, fragment);
  else showWaitingTaps();
  showPhone();
  document.documentElement.dataset.ready = route();
}

/** Show the table as it was left, whose taps wait for Python in their queue. Any other page waits for Python itself. */
async function showFirstPage() {
  const last = await lastScreen(inFull({ route: location.hash }));
  if (!last) return visit({ route: route() });
  history.replaceState(null, "", last.route);
  await show(last.page, last);
  document.body.append(bar);
  started.finally(() => bar.remove()).catch(console.error);
}

const hasErrands = () => "errands" in document.body.dataset;

/** Send what is unsent and fetch the campaigns, if this page shows those, and then draw it again. */
async function catchUp() {
  if (!hasErrands() || document.hidden) return;
  await runErrands().catch(showFailure);
  inTurn(() => hasErrands() && visit({ route: route() }, { errands: false }));
}

function showFailure(error) {
  console.error(error);
  for (const part of document.querySelectorAll("[data-step], #not-saved")) {
    part.hidden = !part.matches("[data-step=failed], #not-saved");
  }
  document.getElementById("not-saved")?.scrollIntoView({ block: "center" });
}

function follow() {
  // The table's scripts hold on to its page, so leaving it takes a fresh one.
  inTurn(() => (atTheTable ? tapsPlayed().then(() => location.reload()) : visit({ route: route() })));
}

function post(event) {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  event.stopPropagation();
  const fields = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
  const action = form.getAttribute("action");
  if (action === SETTINGS) {
    remember(fields);
    return follow();
  }
  if (posting) return;
  posting = true;
  askToKeepStorage();
  if (!fields.has("change")) ignoreSecondPress();
  inTurn(() => visit({ route: action, method: "POST", body: String(fields) })).then(() => (posting = false));
}

document.documentElement.lang = language();
for (const part of document.querySelectorAll("#starting > [lang]")) part.hidden = part.lang !== language();
for (const button of document.querySelectorAll("#starting button")) button.onclick = () => location.reload();
const bar = document.querySelector("#starting > :not([hidden]) progress");
watchTheStart((step, percent) => {
  for (const part of document.querySelectorAll("[data-step]")) part.hidden = part.dataset.step !== step;
  bar.value = percent;
});

addEventListener("submit", post, { capture: true });
addEventListener("change", ({ target }) => target.closest("[data-redraws]") && document.getElementById("redraw").click());
addEventListener("hashchange", follow);
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
inTurn(showFirstPage);
// Only now, so that it finds the files in the browser's cache. After a failure too, since an update may mend that.
started.then(prepareForNoNetwork, prepareForNoNetwork);
