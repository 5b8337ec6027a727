// One lab on the page: it queues the reader's actions, sends them to Python, and applies what comes back.

import { all, hit, one } from "./dom.js";
import { whenNearOrIdle } from "./idle.js";
import { listenToControls, refill } from "./inputs.js";
import { Keeper } from "./keeper.js";
import { PacedPanel, PacedTable } from "./pace.js";
import { applyPatch, resetMenus } from "./patch.js";
import { Grips } from "./pointer.js";
import { NotLoaded, python } from "./python.js";
import { clipboardText, labAddress, offer, save, withdraw } from "./sharing.js";
import { Workbench } from "./workbench.js";

/** @typedef {import("./types.js").Action} Action */

const QUIET = ["select", "release", "redraw"];

export class Lab {
  /** @type {Action[]} */
  queue = [];
  /** @type {Action[]} */
  sent = [];
  /** The selected point. */
  point = 0;
  /** Whether the picture is still the built page's, while other data are on their way. */
  foreign = false;
  /**
   * The button that was last used, beside which its result belongs.
   * @type {HTMLElement | undefined}
   */
  pressed;
  /** @type {Promise<void> | undefined} */
  #working;
  #generation = 0;
  #dimming = 0;
  /** Whether the first of the queue wait for a part of Python that did not arrive. */
  #lacking = false;
  /** The panels that are out of sight. */
  #unseen = new Set();
  /** The plot's width over its height, which squares need to know. */
  #aspect = 4 / 3;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.slots = new Map(all(root, "[data-slot]").map((slot) => [slot.dataset.slot, slot]));
    /** @type {Map<string | undefined, PacedPanel | PacedTable>} */
    this.paced = new Map(all(root, ".panel").map((panel) => [panel.dataset.slot, new PacedPanel(panel)]));
    const rows = this.slots.get("rows");
    if (rows) this.paced.set("rows", new PacedTable(rows));
    this.status = one(root, "[data-status]");
    this.hint = this.status.textContent ?? "";
    this.progress = /** @type {HTMLProgressElement} */ (one(root, ".lab-status progress"));
    this.retry = one(root, "[data-retry]");
    this.grips = new Grips(this);
    this.keeper = new Keeper(this);
    if (root.querySelector("[role=tab]")) this.workbench = new Workbench(this);
    listenToControls(this);
    one(root, "fieldset").removeAttribute("disabled");
    this.retry.addEventListener("click", () => this.start());
    python.addEventListener("loading", () => root.dataset.state === "error" && queueMicrotask(() => this.start()));
    python.addEventListener("progress", (event) => this.#showProgress(/** @type {CustomEvent} */ (event).detail));
    this.#watchLayout();
    this.#linkToFullLab(root.dataset.lab ?? "");
    this.queue = this.keeper.opening();
    this.foreign = this.queue[0]?.type === "open";
    root.toggleAttribute("data-stale", this.queue.length > 0);
    if (this.keeper.main) this.start();
    else whenNearOrIdle(root, () => this.start());
  }

  #watchLayout() {
    const sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const name = target.getAttribute("data-slot");
        if (isIntersecting) this.#unseen.delete(name);
        else this.#unseen.add(name);
      }
    });
    for (const panel of all(this.root, ".panel")) sight.observe(panel);
    const plot = this.root.querySelector("[data-plot]");
    if (!plot) return;
    new ResizeObserver(() => {
      const { width, height } = plot.getBoundingClientRect();
      if (!width || !height || Math.abs(width / height - this.#aspect) < 1e-3) return;
      this.#aspect = width / height;
      if (plot.querySelector(".squares") || this.sent.length) this.send({ type: "redraw" });
    }).observe(one(this.root, ".main-plot"));
  }

  /** @param {string} link */
  #linkToFullLab(link) {
    const { kind } = this.root.dataset;
    // In full, a solver has all its parts.
    const whole = kind ? link.replace(/(^|&)only=[^&]*/, "") : link || "preset=noisy";
    this.root.querySelector("[data-open-full]")?.setAttribute("href", labAddress(whole, kind));
  }

  /** @param {Action} action */
  send(action) {
    if (this.#lacking && !QUIET.includes(action.type)) this.#goOnWithout();
    const last = this.queue.at(-1);
    const repeats = last?.type === action.type && last.index === action.index && last.name === action.name;
    if (repeats && ((action.drag && last.drag) || action.type === "redraw")) this.queue.pop();
    this.queue.push(action);
    if (!QUIET.includes(action.type)) this.#goingStale();
    if (this.root.dataset.state !== "error") this.start();
  }

  /** With no network, a file that cannot be read must not hold up the rest of the lab. A link's data are never dropped. */
  #goOnWithout() {
    if (this.queue.some(({ type }) => type === "open")) return;
    this.queue = [];
    this.#lacking = false;
    this.#setState("busy", this.hint);
  }

  /** Dim the numbers. If Python is running, wait a moment first, so that a drag does not flicker. */
  #goingStale() {
    const dim = () => this.root.toggleAttribute("data-stale", true);
    if (this.#generation && this.root.dataset.state !== "error") this.#dimming ||= window.setTimeout(dim, 150);
    else dim();
  }

  #upToDate() {
    clearTimeout(this.#dimming);
    this.#dimming = 0;
    this.root.removeAttribute("data-stale");
  }

  /** Resolves once nothing is left to send, or Python has failed. */
  start() {
    this.#working ??= this.#work();
    return this.#working;
  }

  async #work() {
    this.#lacking = false;
    try {
      do {
        const ready = python.ready();
        const fresh = this.#generation !== python.generation;
        this.#setState(fresh ? "loading" : "busy", fresh ? this.#loadingWords("Python") : this.hint);
        await ready;
        this.sent = [...(fresh ? this.keeper.resuming() : []), ...this.queue.splice(0)];
        const { id: name, dataset } = this.root;
        const request = {
          to: dataset.kind ?? "lab",
          name,
          link: dataset.lab,
          actions: this.sent,
          main: this.keeper.main,
          unseen: [...this.#unseen],
          aspect: this.#aspect,
        };
        const asked = performance.now();
        const reply = await python.ask(request);
        this.#generation = python.generation;
        this.#apply(reply, this.sent.at(-1)?.drag ? performance.now() - asked : 0);
        if (reply.missing) throw new NotLoaded(reply.lacking ?? `it has no module ${reply.missing}`);
        this.#upToDate();
        if (this.queue.some(({ type }) => !QUIET.includes(type))) this.#goingStale();
      } while (this.queue.length);
      this.#setState("ready", this.hint);
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
    }
    this.#working = undefined;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#lacking = error instanceof NotLoaded;
    const loading = this.sent.length === 0 || this.#lacking;
    // A download can be tried again. An action that Python itself failed on would only fail again.
    const undone = this.sent.splice(0);
    if (this.#lacking) this.queue.unshift(...undone);
    const kept = this.foreign ? "The picture does not show your data yet." : "Your changes are kept.";
    this.#setState("error", `Python could not ${loading ? "load" : "finish"}: ${error.message}. ${kept}`);
  }

  /**
   * @param {import("./types.js").LabReply} reply
   * @param {number} lag
   */
  #apply(reply, lag) {
    const done = this.sent.splice(0);
    if (reply.missing) this.queue.unshift(...done.splice(done.length - reply.undone));
    if ((reply.missing || reply.unfinished) && !this.queue.length) this.queue.push({ type: "redraw" });
    const focused = this.root.contains(document.activeElement);
    this.foreign &&= Boolean(reply.missing) && reply.undone > 0;
    this.grips.settle();
    for (const [name, patch] of Object.entries(reply.patches)) {
      const [slot, paced] = [this.slots.get(name), this.paced.get(name)];
      if (paced) paced.add(patch);
      else if (slot) applyPatch(slot, patch);
    }
    for (const paced of this.paced.values()) paced.show(lag);
    if (this.queue.length) this.grips.anticipate();
    else this.point = reply.point;
    if (!this.queue.length && reply.link) resetMenus(this.root);
    // If what had the focus is gone, the selected point takes it.
    if (focused && !this.root.contains(document.activeElement)) this.focusPoint(reply.point);
    if (reply.link && reply.link !== this.keeper.link) {
      withdraw(this.root);
      this.#linkToFullLab(reply.link);
    }
    if (!this.foreign) this.keeper.note(reply, done);
    if (this.keeper.main && done.some((action) => action.type === "point")) this.hint = "";
    if (reply.cells?.length) refill(this.root, reply.cells);
    if (reply.download) save(reply.download);
    if (reply.copy)
      offer(clipboardText(reply.copy, this.root.dataset.kind), this.pressed?.parentElement ?? this.status);
    if (!done.at(-1)?.drag) this.#bringIntoSight(done);
  }

  /**
   * What a control has opened or refused.
   * @param {Action[]} done
   */
  #bringIntoSight(done) {
    const last = done.findLast(({ type }) => !QUIET.includes(type));
    if (last?.type === "new-table") {
      const first = /** @type {HTMLInputElement} */ (one(this.root, "[data-row] input"));
      first.focus();
      first.select();
    } else if (last?.type === "append" && document.activeElement?.matches("[data-new]")) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    } else if (last?.type === "show") {
      const panel = this.slots.get(`panel-${last.name}`);
      // Scrolling moves the switch from under the finger, so it happens only if the panel would start out of sight.
      const edge = Math.min(innerHeight, panel?.closest(".panes")?.getBoundingClientRect().bottom ?? innerHeight);
      const start = panel?.querySelector(".plot") ?? panel?.firstElementChild;
      if (start && start.getBoundingClientRect().bottom > edge) start.scrollIntoView({ block: "nearest" });
    } else if (last?.type === "open") {
      this.workbench?.showOpenPanel();
    } else if (last && ["import", "choose", "answer"].includes(last.type)) {
      this.root.querySelector(".import > .complaint, .import > .asked")?.scrollIntoView({ block: "nearest" });
    } else if (last?.text !== undefined) {
      const reason = document.activeElement?.getAttribute("aria-describedby");
      document.getElementById(reason ?? "")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {number} index */
  focusPoint(index) {
    /** @type {SVGElement | undefined} */ (this.slots.get("points")?.children[index])?.focus({ preventScroll: true });
  }

  /** @param {string} what */
  #loadingWords(what) {
    return `Loading ${what}… ${this.foreign ? "Your data will follow." : `You can ${this.root.dataset.kind ? "type" : "drag"} now.`}`;
  }

  /** @param {{progress: number, of: string}} detail */
  #showProgress({ progress, of }) {
    this.progress.value = progress;
    if (of === "Python" || !of || !this.sent.length) return;
    this.progress.removeAttribute("value"); // A part reports no progress.
    this.progress.hidden = false;
    this.status.textContent = `Loading ${of}…`;
  }

  /**
   * @param {string} state
   * @param {string} words
   */
  #setState(state, words) {
    if (this.root.dataset.state !== state) this.root.dataset.state = state;
    if (this.status.textContent !== words) this.status.textContent = words;
    this.progress.toggleAttribute("hidden", state !== "loading");
    this.retry.toggleAttribute("hidden", state !== "error");
  }
}

export const labs = new Map(all(document, "[data-lab]").map((root) => [root.id, new Lab(root)]));

/**
 * Show a task's words above its lab, with a way back to their place in the text.
 * @param {Lab} lab
 * @param {HTMLElement} button
 */
function carryTask(lab, button) {
  const banner = lab.root.querySelector("[data-task-text]");
  const passage = button.closest("li, p");
  if (!(banner instanceof HTMLElement) || !passage) return;
  const words = document.createElement("div");
  words.append(...passage.cloneNode(true).childNodes);
  for (const part of all(words, "button")) part.remove();
  for (const part of all(words, "[id]")) part.removeAttribute("id");
  const back = Object.assign(document.createElement("button"), { type: "button", textContent: "Back to the text" });
  back.addEventListener("click", () => {
    banner.hidden = true;
    button.scrollIntoView({ block: "center" });
    button.focus({ preventScroll: true });
  });
  banner.replaceChildren(words, back);
  banner.hidden = false;
}

document.addEventListener("click", (event) => {
  const system = hit(event, "[data-open-solver]")?.dataset.openSolver;
  if (system) location.assign(labAddress(system, "solver"));
  const button = hit(event, "[data-setup]");
  const lab = labs.get(button?.getAttribute("aria-controls") ?? "");
  if (!button || !lab) return;
  lab.send({ type: "open", link: button.dataset.setup, name: "setup" });
  carryTask(lab, button);
  lab.root.scrollIntoView();
  lab.start().then(() => lab.focusPoint(lab.point));
});
