// The worksheet's page. Without a choice in its address it is the teacher's form, and with one it is the student's sheet.

import { all, copy, hit, one } from "./dom.js";
import { Exercise } from "./exercise.js";
import { workKey } from "./progress.js";
import { manifest } from "./python.js";
import { programOf } from "./runner.js";
import { codeOf, copyFor, element, keyOf, original, questionsOf, sheet } from "./sheets.js";
import { recall, remember } from "./storage.js";
import { fetchText } from "./versions.js";

/** @typedef {import("./sheets.js").Entry} Entry */

const root = one(document, "[data-worksheet]");
const sheets = one(root, "[data-sheets]");
const list = one(root, "[data-catalog]");
const printButton = one(root, "[data-act=print]");
const box = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (one(root, `[name=${name}]`));
const title = () => box("title").value.trim() || "Worksheet";

/** @type {Map<string, Entry>} */
const entries = new Map();
/** @type {Entry[]} In the order in which they were picked. */
let chosen = [];
/** Counts the jobs begun, so that a slow one cannot overwrite a later one. */
let job = 0;

/** @param {string} words */
function say(words) {
  one(root, "[data-said]").textContent = words;
}

function clear() {
  job += 1;
  sheets.replaceChildren();
  /** @type {HTMLElement} */ (printButton.parentElement).hidden = true;
  root.dataset.state = "ready";
  say("");
}

function classLink() {
  const named = box("title").value.trim() && `&title=${encodeURIComponent(title())}`;
  return `#e=${chosen.map(({ name }) => name).join(",")}${named}`;
}

function showChoice() {
  for (const tick of /** @type {HTMLInputElement[]} */ (all(list, "input"))) {
    tick.checked = chosen.some(({ name }) => name === tick.value);
  }
  for (const chapter of all(list, "details")) {
    const count = all(chapter, ":checked").length;
    one(chapter, "summary span").textContent = count ? ` (${count} picked)` : "";
  }
  box("link").value = chosen.length ? new URL(classLink(), location.href).href : "";
}

/**
 * The first words of each exercise, fetched when its chapter is opened.
 * @param {HTMLElement} chapter
 */
async function describe(chapter) {
  for (const label of all(chapter, "label")) {
    const exercise = await original(
      /** @type {Entry} */ (entries.get(one(label, "input").getAttribute("value") ?? "")),
    );
    const words = all(exercise, "p:not(.exercise-title, .how, details *, .lab *), legend").slice(0, 2);
    const copies = words.flatMap((each) => [...each.cloneNode(true).childNodes, " "]);
    one(label, ".about").replaceChildren(
      ...copies,
      element("em", "", exercise.dataset.versions ? "" : "The same for all."),
    );
    for (const link of all(label, "a")) link.replaceWith(...link.childNodes);
  }
}

async function loadCatalog() {
  /** @type {{url: string, title: string, exercises: {id: string, title: string, name: string}[]}[]} */
  const chapters = JSON.parse(await fetchText("assets/exercises/catalog.json"));
  const drawers = chapters.map(({ url, title, exercises }) => {
    const labels = exercises.map((exercise) => {
      const { name } = exercise;
      entries.set(name, { ...exercise, url });
      const tick = Object.assign(element("input", ""), { type: "checkbox", value: name });
      const words = element("span", "", element("strong", "", exercise.title), " ", element("span", "about"));
      return element("label", "choice", tick, words);
    });
    const drawer = element("details", "drawer", element("summary", "", title, element("span", "")), ...labels);
    drawer.addEventListener("toggle", () => drawer.open && describe(drawer).catch(() => {}));
    return drawer;
  });
  list.replaceChildren(...(drawers.length ? drawers : ["This book has no exercises yet."]));
}

/** Show whatever the address asks for. */
function follow() {
  clear();
  const fields = new URLSearchParams(location.hash.slice(1));
  // A page's name may hold percent signs of its own, which must stay as they are.
  const names = [
    ...new Set(
      location.hash
        .match(/[#&]e=([^&]*)/)?.[1]
        .split(/,|%2C/i)
        .filter(Boolean),
    ),
  ];
  chosen = names.flatMap((name) => entries.get(name) ?? []).slice(0, Number(list.dataset.most));
  box("title").value = (fields.get("title") ?? "").slice(0, box("title").maxLength);
  const forStudent = chosen.length > 0 && !fields.has("teacher");
  root.parentElement?.classList.toggle("for-student", forStudent);
  one(root, "[data-teacher]").hidden = forStudent;
  for (const each of all(root, "[data-student]")) each.hidden = !forStudent;
  // The page has a heading already, which an untitled sheet would only repeat.
  Object.assign(one(root, "[data-title]"), { textContent: title(), hidden: !box("title").value.trim() });
  showChoice();
  const left = names.filter((name) => !chosen.some((entry) => entry.name === name));
  const warning = left.length
    ? `Left out, as not in this book or past the limit: ${left.join(", ").slice(0, 300)}.`
    : "";
  say(warning);
  box("student").value = recall("localStorage", workKey("student")) ?? "";
  if (forStudent && box("student").value) start(warning);
}

/**
 * @param {string[]} students
 * @param {(exercises: HTMLElement[], student: string) => HTMLElement} make
 * @returns {Promise<boolean>} Whether they are all there.
 */
async function fill(students, make) {
  clear();
  const mine = job;
  root.dataset.state = "busy";
  const made = [];
  try {
    for (const student of students) {
      say(students.length > 1 ? `Making ${made.length + 1} of ${students.length}…` : "Working out the numbers…");
      const exercises = [];
      for (const [index, entry] of chosen.entries()) exercises.push(await copyFor(entry, index + 1, student));
      if (mine !== job) return false;
      made.push(make(exercises, student));
    }
  } catch (error) {
    root.dataset.state = "error";
    say(`The exercises could not be loaded: ${/** @type {Error} */ (error).message}. Try again.`);
    return false;
  }
  sheets.replaceChildren(...made);
  root.dataset.state = "ready";
  return true;
}

async function start(warning = "") {
  const student = box("student").value.trim();
  if (!student) return say("Type your name or code first.");
  remember("localStorage", workKey("student"), student);
  sheets.className = "own";
  if (!(await fill([student], (exercises) => sheet(title(), student, exercises)))) return;
  say(warning);
  for (const [index, exercise] of all(sheets, "[data-exercise]").entries()) {
    const { url, id, name } = chosen[index];
    const key = workKey(`${name} ${codeOf(student)}`);
    if (exercise.querySelector("[data-lab]")) {
      // A lab runs only on its own page.
      const frame = { src: `${manifest.root}${url}?embed=${id}`, title: `Question ${index + 1}`, loading: "lazy" };
      exercise.append(Object.assign(element("iframe", ""), frame));
      continue;
    }
    for (const program of all(exercise, "[data-runnable]")) programOf(program, `${key} ${program.dataset.runnable}`);
    new Exercise(exercise, key);
  }
}

/** The class as it was typed, or else a sentence on what is wrong. */
function readClass() {
  const most = Number(one(root, "[data-teacher]").dataset.most);
  const typed = box("students").value.trim() || box("students").placeholder;
  const lines = typed.split(/\s*\n\s*/);
  const count = /^-?[\d.]+$/.test(typed) ? Number(typed) : undefined;
  if (!Number.isInteger(count ?? 1) || (count ?? 1) < 1 || (count ?? lines.length) > most) {
    return `A class set has from 1 to ${most} versions.`;
  }
  if (count) return Array.from({ length: count }, (_, index) => String(index + 1));
  const { maxLength } = box("student");
  if (lines.some((line) => line.length > maxLength)) return `A name has at most ${maxLength} characters.`;
  const twice = lines.find((line, index) => lines.map(codeOf).indexOf(codeOf(line)) < index);
  return twice ? `“${twice}” is in the list twice, and both would get the same numbers.` : lines;
}

/** @param {"sheets" | "key"} kind */
async function makeClassSet(kind) {
  const students = readClass();
  if (typeof students === "string") return say(students);
  const working = box("working").checked;
  const different = new Set();
  /** @type {HTMLElement[]} The keys that need be given only once. */
  let alike = [];
  sheets.className = kind === "sheets" ? "paper" : working ? "paper key" : "paper key brief";
  const done = await fill(students, (exercises, student) => {
    different.add(exercises.map((exercise) => one(exercise, "[data-question]").innerHTML).join());
    if (kind === "sheets")
      return sheet(
        title(),
        student,
        exercises.map((each) => questionsOf(each, student)),
      );
    const keys = exercises.map((each) => keyOf(each, working));
    alike = keys.filter((each) => "alike" in each.dataset);
    return sheet(
      `Key: ${title()}`,
      student,
      keys.filter((each) => !alike.includes(each)),
      false,
    );
  });
  if (!done) return;
  if (alike.length === chosen.length) sheets.replaceChildren();
  if (alike.length) sheets.append(sheet(`Key: ${title()}`, "The same for all", alike));
  printButton.textContent = kind === "key" ? "Print the key" : "Print the class set";
  /** @type {HTMLElement} */ (printButton.parentElement).hidden = false;
  const counted = different.size === students.length ? "all different" : `${different.size} of them different`;
  say(students.length > 1 ? `Here are ${students.length} versions, ${counted}.` : "Here is one version.");
  printButton.focus();
}

/** @type {Record<string, () => unknown>} */
const actions = {
  copy: async () => say((await copy(box("link").value)) ? "The link is copied." : "Select the link to copy it."),
  open: () => location.assign(classLink()),
  edit: () => location.assign(`${classLink()}&teacher`),
  sheets: () => makeClassSet("sheets"),
  key: () => makeClassSet("key"),
  print: () => print(),
  hand: () => (sheets.childElementCount ? print() : say("Type your name or code, and press Start.")),
};

root.addEventListener("click", (event) => {
  const name = hit(event, "[data-act]")?.dataset.act;
  if (name && !chosen.length) say("Pick at least one exercise first.");
  else if (name) actions[name]();
});

one(root, "[data-student] form").addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});

one(root, "[data-teacher]").addEventListener("input", (event) => {
  clear();
  const tick = /** @type {HTMLInputElement | null} */ (hit(event, "[data-catalog] input"));
  const entry = entries.get(tick?.value ?? "");
  const most = Number(list.dataset.most);
  if (entry && !tick?.checked) chosen = chosen.filter((each) => each !== entry);
  else if (entry && chosen.length < most) chosen.push(entry);
  else if (entry) say(`A worksheet has at most ${most} exercises.`);
  showChoice();
  if (entry || hit(event, "[name=title]")) history.replaceState(null, "", `${classLink()}&teacher`);
});

root.dataset.state = "busy";
loadCatalog().then(
  () => {
    addEventListener("hashchange", follow);
    follow();
  },
  (error) => {
    root.dataset.state = "error";
    list.textContent = `The list could not be loaded: ${error.message}. Reload the page to try again.`;
  },
);
