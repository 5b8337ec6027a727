// Run precompile.py inside Pyodide. Reads sources.json and writes library.zip, both in the working folder.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.json", readFileSync("sources.json"));
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
writeFileSync("library.zip", pyodide.FS.readFile("library.zip"));
