// Run the steps of precompile.py inside Pyodide. Reads sources.json and writes library.zip, in the working folder.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const sources = JSON.parse(readFileSync("sources.json", "utf8"));

/** @param {string} [stdLibURL] */
async function start(stdLibURL) {
  const pyodide = await loadPyodide({ indexURL: folder, stdLibURL, env: { PYTHONHASHSEED: "0" } });
  pyodide.runPython(readFileSync(script, "utf8"));
  return pyodide;
}

try {
  const stock = await start();
  stock.globals.get("write_draft")(stock.toPy(sources));
  writeFileSync("draft.zip", stock.FS.readFile("draft.zip"));
  const trial = await start(resolve("draft.zip"));
  const used = trial.globals
    .get("files_used")(trial.toPy(Object.keys(sources)))
    .toJs();
  stock.globals.get("write_library")(stock.toPy(used));
  writeFileSync("library.zip", stock.FS.readFile("library.zip"));
  rmSync("draft.zip");
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
