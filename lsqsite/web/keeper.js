// Keeps a lab's state across a reload, and the main lab's in the page's address.

import { recall, remember, returning } from "./storage.js";

/** @typedef {import("./types.js").Action} Action */

/** The link in the address, unless that only points to a heading. */
function linkInAddress() {
  const text = location.hash.slice(1);
  return text && !document.getElementById(text) ? text : undefined;
}

export class Keeper {
  /** The state that Python last reported, and the one that Reset returns to. */
  link = "";
  home = "";
  /** @type {number | undefined} */
  #timer;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.main = lab.root.hasAttribute("data-main");
    this.key = `lsqsite.lab ${location.pathname} ${lab.root.id} ${lab.root.dataset.lab?.slice(0, 200)}`;
    // Before unloading too, so that input which Python has not yet seen is kept.
    addEventListener("pagehide", () => this.#store());
    if (this.main) {
      addEventListener("hashchange", () => {
        const link = linkInAddress();
        if (link) lab.send({ type: "open", link, home: link });
      });
    }
  }

  /**
   * What to do first on this page.
   * @returns {Action[]}
   */
  opening() {
    const link = this.main ? linkInAddress() : undefined;
    const stored = returning ? recall("sessionStorage", this.key) : null;
    if (stored && (!this.main || stored.hash === location.hash)) {
      const state = stored.link ? [{ type: "open", link: stored.link, home: stored.home, first: true }] : [];
      return [...state, ...stored.waiting];
    }
    return link ? [{ type: "open", link, home: link, first: true }] : [];
  }

  /**
   * What brings a newly started Python up to date.
   * @returns {Action[]}
   */
  resuming() {
    return this.link ? [{ type: "open", link: this.link, home: this.home, first: true }] : [];
  }

  /**
   * @param {import("./types.js").LabReply} reply
   * @param {Action[]} done
   */
  note({ link, home, fits }, done) {
    if (!link || link === this.link) return;
    Object.assign(this, { link, home });
    // A link stays as it was typed, broken or not, until the reader changes something.
    if (this.main && done.some((action) => action.type !== "open")) {
      clearTimeout(this.#timer);
      this.#showInAddress(fits ? `#${link}` : location.pathname + location.search);
    }
    this.#store();
  }

  /** @param {string} address */
  #showInAddress(address) {
    try {
      history.replaceState(history.state, "", address);
    } catch {
      // Some browsers limit how often the address may change, as under a held arrow key.
      this.#timer = window.setTimeout(() => this.#showInAddress(address), 1000);
    }
  }

  #store() {
    const waiting = [...this.lab.sent, ...this.lab.queue].filter(({ type }) => type !== "export" && type !== "share");
    if (waiting.at(-1)?.drag) waiting.push({ type: "release" });
    const changed = this.link !== this.home || (this.main && location.hash);
    const state = { link: changed ? this.link : "", home: this.home, hash: location.hash, waiting };
    remember("sessionStorage", this.key, changed || waiting.length ? state : null);
  }
}
