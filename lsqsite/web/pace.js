// During a drag, what matters less waits, so that the plot and its readout need not.

import { applyPatch } from "./patch.js";

// In milliseconds. The wait is shorter than the one after which numbers are dimmed as old.
const [SLOW_REPLY, LONGEST_WAIT] = [12, 100];

/** A slot's changes that are not on the page yet. */
class Backlog {
  /** @type {Map<number, string>} */
  #changed = new Map();
  #length;

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
    this.#length = element.children.length;
  }

  /** @param {import("./types.js").Patch} patch */
  add({ length, changed }) {
    this.#length = length;
    for (const [index, html] of changed) this.#changed.set(index, html);
    for (const index of this.#changed.keys()) if (index >= length) this.#changed.delete(index);
  }

  /** @param {(child: Element) => boolean} [waits] */
  apply(waits) {
    if (!this.#changed.size && this.#length === this.element.children.length) return;
    const due = [...this.#changed].filter(([index]) => !waits?.(this.element.children[index]));
    for (const [index] of due) this.#changed.delete(index);
    applyPatch(this.element, { length: this.#length, changed: due.sort(([a], [b]) => a - b) });
  }
}

/** The table is a third of a frame's work. When a drag falls behind, it sits out a few frames. */
export class PacedTable extends Backlog {
  #timer = 0;

  /** @param {number} lag How long a drag's step took to be answered. 0 for any other action. */
  show(lag) {
    if (lag > SLOW_REPLY) {
      this.#timer ||= window.setTimeout(() => this.show(0), LONGEST_WAIT);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.apply();
  }
}

/** A panel can be several screens long. Its parts that are out of sight wait until they are seen, or the drag ends. */
export class PacedPanel extends Backlog {
  /** @type {Set<Element>} */
  #unseen = new Set();
  /** @type {IntersectionObserver | undefined} */
  #sight;

  /** @param {number} lag How long a drag's step took to be answered. 0 for any other action. */
  show(lag) {
    if (lag) this.#sight ??= this.#watch();
    else {
      this.#sight?.disconnect();
      this.#sight = undefined;
      this.#unseen.clear();
    }
    this.#applyWhatIsSeen();
  }

  #applyWhatIsSeen() {
    this.apply((child) => this.#unseen.has(child));
  }

  #watch() {
    const sight = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#unseen.delete(target);
        else this.#unseen.add(target);
      }
      this.#applyWhatIsSeen();
    });
    for (const child of this.element.children) sight.observe(child);
    return sight;
  }
}
