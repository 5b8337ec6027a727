// CodeJar and Prism, loaded when a reader first edits a program.

import { manifest } from "./python.js";

/** @param {string} name */
const load = (name) => import(manifest.root + manifest.files[name].url);

/**
 * @param {HTMLElement} code
 * @param {() => void} changed
 * @param {() => void} run
 */
export async function makeEditable(code, changed, run) {
  const globals = /** @type {any} */ (window);
  globals.Prism ??= { manual: true };
  const [editor] = await Promise.all([load("editor"), load("highlighter").then(() => load("grammar"))]);
  const highlight = () => {
    code.innerHTML = globals.Prism.highlight(code.textContent, globals.Prism.languages.python, "python");
  };
  // Tab is left to the browser, so the keyboard can always leave.
  const options = { tab: "    ", catchTab: false, indentOn: /[:([{]$/, addClosing: false };
  code.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  /** @type {typeof import("codejar")} */ (editor).CodeJar(code, highlight, options).onUpdate(changed);
  code.addEventListener("input", changed);
  code.addEventListener("reset", highlight);
  Object.assign(code, { role: "textbox", ariaMultiLine: "true", ariaLabel: "The program. Control Enter runs it." });
  code.style.whiteSpace = "pre";
  highlight();
}
