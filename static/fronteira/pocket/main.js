// The pocket table's one page. It starts Python, and then shows whatever page that gives for the address's fragment.

import { runErrands } from "./errands.js";
import { askToKeepStorage, prepareForNoNetwork, showPhone } from "./phone.js";
import { ask, startPython } from "./python.js";
import "./saving.js";
import { drawPage, ignoreSecondPress } from "./screen.js";
import { language, remember } from "./settings.js";
import { sitAtTheTable } from "./table.js";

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
  await drawPage(answer.html, { samePage: shown?.route === route(), keepTyped: !errands });
  shown = { route: route(), html: answer.html };
  sessionStorage.setItem("fronteira:pocket:route", route());
  atTheTable = Boolean(document.getElementById("table"));
  if (atTheTable) await sitAtTheTable(answer.html);
  else showPhone();
  document.documentElement.dataset.ready = route();
  if (errands) catchUp();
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
  inTurn(() => (atTheTable ? location.reload() : visit({ route: route() })));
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

function showProgress(step, percent) {
  for (const part of document.querySelectorAll("[data-step]")) part.hidden = part.dataset.step !== step;
  for (const bar of document.querySelectorAll("progress")) bar.value = percent;
}

document.documentElement.lang = language();
for (const part of document.querySelectorAll("#starting > [lang]")) part.hidden = part.lang !== language();
for (const button of document.querySelectorAll("#starting button")) button.onclick = () => location.reload();

try {
  await startPython(showProgress);
  addEventListener("submit", post, { capture: true });
  addEventListener("change", ({ target }) => target.closest("[data-redraws]") && document.getElementById("redraw").click());
  addEventListener("hashchange", follow);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  await inTurn(() => visit({ route: route() }));
} catch (error) {
  showFailure(error);
}
// Only now, so that it finds the files in the browser's cache. After a failure too, since an update may mend that.
prepareForNoNetwork();
