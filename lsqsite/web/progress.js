// Which exercises are done. Stored as {"version": 1, "done": {"page/#exercise-id": true}}.

import { all, hit } from "./dom.js";
import { manifest } from "./python.js";
import { recall, remember } from "./storage.js";

const VERSION = 1;
const prefix = new URL(manifest.root).pathname;
const KEY = `lsqsite.progress ${prefix}`;
const page = location.pathname.slice(prefix.length).replace(/index\.html$/, "");

/** What was done in this visit, in case the stored record is a later release's and must be left alone. */
const today = new Set();

/** @returns {Record<string, boolean>} */
function stored() {
  const record = recall("localStorage", KEY);
  return record?.version === VERSION && record.done instanceof Object ? record.done : {};
}

/**
 * Whether it was stored: a later release's record is never written over.
 * @param {Record<string, boolean>} done
 */
function store(done) {
  if (recall("localStorage", KEY)?.version > VERSION) return false;
  remember("localStorage", KEY, Object.keys(done).length ? { version: VERSION, done } : null);
  return true;
}

/** @param {string} id */
export function markDone(id) {
  if (!store({ ...stored(), [`${page}#${id}`]: true })) today.add(id);
  show();
}

function show() {
  const done = stored();
  const isDone = (id = "") => today.has(id) || done[`${page}#${id}`] === true;
  const exercises = all(document, "[data-exercise]");
  for (const element of [...exercises, ...all(document, "[data-checkpoint]")]) {
    element.classList.toggle("done", isDone(element.dataset.exercise ?? element.dataset.checkpoint));
  }
  const count = exercises.filter((exercise) => isDone(exercise.dataset.exercise)).length;
  for (const summary of all(document, "[data-progress]")) summary.textContent = `${count} of ${exercises.length} done.`;
}

document.addEventListener("click", (event) => {
  if (!hit(event, "[data-clear-progress]")) return;
  today.clear();
  store(Object.fromEntries(Object.entries(stored()).filter(([key]) => !key.startsWith(`${page}#`))));
  show();
});
addEventListener("storage", show);
show();
