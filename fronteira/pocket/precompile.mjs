// Run precompile.py under Pyodide, since only the Python that will load the bytecode can write it.
// It is run in the build's working folder, and is given the wheel that is not pure Python.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs"));
const python = await loadPyodide();
await python.loadPackage(resolve(process.argv[2]));
python.mountNodeFS("/work", resolve("."));
try {
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
