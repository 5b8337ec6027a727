// Programs that readers edit and run. They get a Python of their own, so stopping one leaves the labs alone.

import { all, copy, hit, one } from "./dom.js";
import { Python } from "./python.js";
import { recall, remember } from "./storage.js";

const python = new Python();
/** @type {Program | undefined} */
let running;

class Program {
  /** @type {Promise<void> | undefined} */
  #editor;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.code = one(root, ".highlight pre > code");
    this.output = one(root, "[data-output]");
    this.status = one(root, "[data-status]");
    this.progress = /** @type {HTMLProgressElement} */ (one(root, "progress"));
    this.built = { code: this.source, output: this.output.textContent, status: this.status.textContent ?? "" };
    this.key = `lsqsite.program ${location.pathname} ${root.dataset.runnable}`;
    /** @type {Record<string, () => unknown>} */
    const commands = {
      run: () => this.run(),
      stop: () => this.stop(),
      edit: () => this.edit().then(() => this.code.focus()),
      reset: () => this.reset(),
      copy: async () => this.say((await copy(this.source)) ? "Copied." : "Select the code to copy it."),
    };
    root.addEventListener("click", (event) => {
      const name = hit(event, "[data-do]")?.dataset.do;
      if (name) commands[name]();
      else if (hit(event, "code") && !this.#editor && getSelection()?.isCollapsed) commands.edit();
    });
    const edited = recall("sessionStorage", this.key);
    if (typeof edited === "string") {
      this.code.textContent = edited;
      this.say("This is your edit. The output is still the original's:");
      this.edit();
    }
  }

  get source() {
    return this.code.textContent ?? "";
  }

  /** @param {string} words */
  say(words) {
    if (this.status.textContent !== words) this.status.textContent = words;
  }

  edit() {
    this.#editor ??= import("./editor.js")
      .then(({ makeEditable }) =>
        makeEditable(
          this.code,
          () => this.#keep(),
          () => this.run(),
        ),
      )
      .catch(() => {
        this.#editor = undefined;
        this.say("The editor could not load. Reload the page to try again.");
      });
    return this.#editor;
  }

  #keep() {
    remember("sessionStorage", this.key, this.source === this.built.code ? null : this.source);
  }

  async run() {
    await running?.stop();
    running = this;
    this.output.textContent = "";
    this.#show("running", "Running…");
    this.finished = python.run(this.source).then(
      (succeeded) => this.#end(succeeded, succeeded ? "Output from your browser:" : "The program ended with an error:"),
      (error) => {
        python.stop("");
        this.#end(
          false,
          error.message === "stopped" ? "Stopped." : `Python could not run: ${error.message}. Try again.`,
        );
      },
    );
  }

  async stop() {
    if (running !== this) return;
    python.stop("stopped");
    await this.finished;
  }

  async reset() {
    await this.stop();
    this.code.textContent = this.built.code;
    this.code.dispatchEvent(new Event("reset"));
    this.output.textContent = this.built.output;
    this.#keep();
    this.#show("static", this.built.status);
  }

  /**
   * @param {boolean} succeeded
   * @param {string} words
   */
  #end(succeeded, words) {
    running = undefined;
    this.#show(succeeded ? "done" : "error", words);
    if (!succeeded) this.output.scrollTop = this.output.scrollHeight;
  }

  /**
   * @param {string} state
   * @param {string} words
   */
  #show(state, words) {
    this.output.dataset.state = state;
    this.progress.hidden = true;
    one(this.root, "[data-do=stop]").ariaDisabled = String(state !== "running");
    this.say(words);
  }
}

python.addEventListener("printed", (event) => running?.output.append(/** @type {CustomEvent} */ (event).detail));
python.addEventListener("progress", (event) => {
  if (!running) return;
  const { progress, of } = /** @type {CustomEvent} */ (event).detail;
  Object.assign(running.progress, { value: progress, hidden: !of });
  running.say(of ? `Loading ${of}…` : "Running…");
});

for (const root of all(document, "[data-runnable]")) new Program(root);
