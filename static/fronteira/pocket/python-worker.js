// Run Python on a thread of its own, so that the page stays alive while it starts. Each message is a request for it.

import { keepScreen } from "./last-screen.js";
import { stored } from "./storage.js";

const FILES = new URL("../../../", import.meta.url);
// How far the bar has got after the download, and as each import begins.
const DOWNLOADED = 60;
const IMPORTS = { "django.template": 70, "engine.play.scribe": 80, "sessions.pocket.app": 90 };
let pocket;

const at = (name) => new URL(name, FILES).href;
const progress = (step, percent) => postMessage({ step, percent });

async function fetched(name) {
  const answer = await fetch(at(name));
  if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
  return answer;
}

/** Bring the large files into the browser's cache. Pyodide would show no progress, and wait for ever if one failed. */
async function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const fetchOne = async (name) => {
    const reader = (await fetched(name)).body.getReader();
    for (let part; (part = (await reader.read()).value); ) progress("fetching", (DOWNLOADED * (done += part.length)) / total);
  };
  await Promise.all(Object.keys(sizes).map(fetchOne));
}

async function loadPython(wheel) {
  const [{ loadPyodide }, runtime] = await Promise.all([import(at("pyodide.js")), import(at("pyodide.asm.js"))]);
  return loadPyodide({
    indexURL: FILES.href,
    stdLibURL: at("python.zip"),
    // Left to itself it would ask for an .mjs file, which many hosts do not serve as a script.
    createPyodideModule: runtime.default,
    packages: [at(wheel)],
    env: { PYDANTIC_DISABLE_PLUGINS: "1" },
  });
}

async function start({ address, sizes, onThePhone }) {
  if (!onThePhone) await download(sizes);
  progress("starting", onThePhone ? 15 : DOWNLOADED);
  const wheel = Object.keys(sizes).find((name) => name.endsWith(".whl"));
  const [python, ours] = await Promise.all([loadPython(wheel), fetched("fronteira.zip").then((it) => it.arrayBuffer())]);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(ours, "zip", { extractDir: folder });
  for (const [name, percent] of Object.entries(IMPORTS)) {
    progress("starting", percent);
    python.pyimport(name);
  }
  pocket = python.pyimport("sessions.pocket.app").Pocket(address, FILES.href.slice(address.length), `${folder}/templates`);
}

const load = (records) => pocket.load(JSON.stringify(records));

function call(method, fields) {
  return stored(load, (transaction) => {
    const answer = JSON.parse(pocket[method](JSON.stringify(fields)));
    if (method === "answer") keepScreen(transaction, fields, answer);
    return answer;
  });
}

onmessage = async ({ data: { method, fields }, ports: [caller] }) => {
  try {
    caller.postMessage({ result: await (method === "start" ? start(fields) : call(method, fields)) });
  } catch (error) {
    caller.postMessage({ error: String(error) });
  }
};
