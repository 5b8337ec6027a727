// A Python in a worker, as the page sees it.

/** @type {import("./types.js").Manifest} */
export const manifest = JSON.parse(document.getElementById("lsqsite")?.textContent ?? "{}");
manifest.root = new URL("../../", import.meta.url).href;

/** The worker that the lab's own page starts in its first lines, if nothing has taken it yet. */
function takeEarlyWorker() {
  const page = /** @type {{earlyWorker?: Worker}} */ (window);
  const worker = page.earlyWorker;
  page.earlyWorker = undefined;
  return worker;
}

/** Fires `progress` and `printed` events, and `loading` when it starts or starts again. */
export class Python extends EventTarget {
  /** Counts the workers started. A new one remembers nothing. */
  generation = 0;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown> | undefined} */
  #ready;
  /** @type {Map<number, {resolve: (result: string) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;

  /** Start, unless already started. After a failure, this tries again. */
  ready() {
    if (!this.#ready) {
      this.generation += 1;
      // A worker reads the manifest from its name, and so starts downloading without waiting for a message.
      const name = JSON.stringify(manifest);
      this.#worker = takeEarlyWorker() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.stop("its script did not load");
      this.#ready = this.#send(0, { start: true });
      this.dispatchEvent(new Event("loading"));
    }
    return this.#ready;
  }

  /**
   * @param {object} request
   * @param {string[]} needs Files of the manifest to load first.
   */
  async ask(request, needs = []) {
    await this.ready();
    const id = ++this.#lastId;
    return JSON.parse(await this.#send(id, { id, ask: JSON.stringify(request), needs }));
  }

  /** @param {string} source */
  async run(source) {
    await this.ready();
    const id = ++this.#lastId;
    return (await this.#send(id, { id, run: source })) === "true";
  }

  /** @param {string} reason */
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = this.#ready = undefined;
    for (const { reject } of this.#waiting.values()) reject(new Error(reason));
    this.#waiting.clear();
  }

  /**
   * @param {number} id
   * @param {import("./types.js").ToWorker} message
   * @returns {Promise<string>}
   */
  #send(id, message) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#worker?.postMessage(message);
    });
  }

  /** @param {import("./types.js").FromWorker} message */
  #receive(message) {
    if ("failed" in message) this.stop(message.failed);
    else if ("progress" in message) this.dispatchEvent(new CustomEvent("progress", { detail: message }));
    else if ("printed" in message) this.dispatchEvent(new CustomEvent("printed", { detail: message.printed }));
    else {
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if ("error" in message) waiting?.reject(new Error(message.error));
      else waiting?.resolve(message.result);
    }
  }
}

/** The one that all of a page's labs and exercises share. */
export const python = new Python();
