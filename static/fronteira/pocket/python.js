// Start Python in the page, and pass requests to sessions.pocket.app.

import { isLight, language } from "./settings.js";
import { stored } from "./storage.js";

const FILES = new URL("../../../", import.meta.url);
const HERE = new URL(".", location);
// How far the bar has got after the download, and as each import begins.
const DOWNLOADED = 60;
const IMPORTS = { "django.template": 70, "engine.play.scribe": 80, "sessions.pocket.app": 90 };
let pocket;

const at = (name) => new URL(name, FILES).href;
const painted = () => new Promise((resolve) => setTimeout(resolve));

async function fetched(name) {
  const answer = await fetch(at(name));
  if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
  return answer;
}

/** Bring the large files into the browser's cache. Pyodide would show no progress, and wait for ever if one failed. */
async function download(progress) {
  const sizes = JSON.parse(document.documentElement.dataset.sizes);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const fetchOne = async (name) => {
    const reader = (await fetched(name)).body.getReader();
    for (let part; (part = (await reader.read()).value); ) progress("fetching", (DOWNLOADED * (done += part.length)) / total);
  };
  await Promise.all(Object.keys(sizes).map(fetchOne));
}

/** Get Python ready to answer. `progress` is told the step, and how many parts in a hundred are done. */
export async function startPython(progress) {
  if (navigator.serviceWorker?.controller) progress("starting", 15);
  else await download(progress).then(() => progress("starting", DOWNLOADED));
  const [python, ours] = await Promise.all([loadPython(), fetched("fronteira.zip").then((it) => it.arrayBuffer())]);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(ours, "zip", { extractDir: folder });
  for (const [name, percent] of Object.entries(IMPORTS)) {
    progress("starting", percent);
    await painted();
    python.pyimport(name);
  }
  const files = FILES.href.slice(HERE.href.length);
  pocket = python.pyimport("sessions.pocket.app").Pocket(HERE.href, files, `${folder}/templates`);
}

async function loadPython() {
  const [{ loadPyodide }, runtime] = await Promise.all([import(at("pyodide.js")), import(at("pyodide.asm.js"))]);
  return loadPyodide({
    indexURL: FILES.href,
    stdLibURL: at("python.zip"),
    // Left to itself it would ask for an .mjs file, which many hosts do not serve as a script.
    createPyodideModule: runtime.default,
    packages: [at(document.documentElement.dataset.wheel)],
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
  });
}

const call = (method, fields) => JSON.parse(pocket[method](JSON.stringify({ ...fields, language: language() })));
const load = (records) => pocket.load(JSON.stringify(records));

/** Answer a request that changes nothing, at once. */
export const read = (request) => call("answer", { ...request, light: isLight() });

/** Answer a request, once what it changes is stored. */
export const ask = (request) => stored(load, () => read(request));

/** Return the next call to make to a server, given the reply to the last one. */
export const nextCall = async (reply) => (await stored(load, () => call("next_call", { reply }))).call;
