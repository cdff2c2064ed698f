// The controls that both tabs have: undo, export, messages, scanning, and starting or stopping the model.

import { element, sentence } from "./drawing.js";
import { ask, post } from "./server.js";

/**
 * `job` is the tab's own part:
 * - `api`, the start of its requests' paths, and `request()`, their body, or null if there is no poem yet;
 * - `verb`, and `anyLocked()`, for the button;
 * - `showDraft()`, at once, and `showSheet(reply)`, when the server has scanned it;
 * - `work(run)`, the model's task, which `run` may abort.
 */
export class Desk {
  #root;
  #store;
  #job;
  #run = null;
  #scanning = false;

  constructor(root, store, job) {
    this.#root = root;
    this.#store = store;
    this.#job = job;
    const menu = this.#find(".export");
    this.#find(".undo").addEventListener("click", store.undo);
    this.#find(".redo").addEventListener("click", store.redo);
    this.#find(".start").addEventListener("click", () => (this.#run ? this.stop() : this.#start()));
    menu.addEventListener("click", ({ target }) => target.dataset.kind && this.#download(target.dataset));
    store.addEventListener("replace", () => this.stop());
    store.addEventListener("change", () => this.#show());

    const whileShown = (type, listener) => addEventListener(type, (event) => root.hidden || listener(event));
    whileShown("keydown", (event) => this.#onKey(event));
    whileShown("click", ({ target }) => (menu.open &&= menu.contains(target)));
    whileShown("error", ({ error }) => this.#report(error.message));
    whileShown("unhandledrejection", ({ reason }) => this.#report(reason.message));
    root.addEventListener("open", () => this.#show(), { once: true });
  }

  stop() {
    this.#run?.abort();
  }

  tell(status) {
    const shown = this.#find("[role=status]");
    // A screen reader would say it again.
    if (shown.textContent !== status) shown.textContent = status;
  }

  #find(selector) {
    return this.#root.querySelector(selector);
  }

  #report(message) {
    this.#find("[role=alert]").textContent = sentence(message);
  }

  #show() {
    this.#find(".undo").disabled = !this.#store.canUndo();
    this.#find(".redo").disabled = !this.#store.canRedo();
    this.#report("");
    if (!this.#run) this.tell("");
    this.#showButton();
    this.#job.showDraft();
    this.#scan().catch((error) => this.#report(error.message));
  }

  #showButton() {
    const { verb, anyLocked } = this.#job;
    const busy = Boolean(this.#run);
    this.#find(".start").textContent = busy ? "Stop" : anyLocked() ? `${verb} the rest` : verb;
    this.#find(".sheet").ariaBusy = busy;
    document.querySelector(`[aria-controls=${this.#root.id}]`).classList.toggle("waiting", busy);
  }

  // One request at a time: keystrokes that come meanwhile are scanned together when it returns.
  async #scan() {
    const { api, request, showSheet } = this.#job;
    if (this.#scanning || !request()) return;
    this.#scanning = true;
    const sent = JSON.stringify(request());
    const reply = await ask(`${api}sheet`, request()).finally(() => (this.#scanning = false));
    if (JSON.stringify(request()) !== sent) return this.#scan();
    showSheet(reply);
    if (reply.problem) this.#report(reply.problem);
  }

  async #start() {
    const run = (this.#run = new AbortController());
    this.tell("");
    this.#show();
    try {
      await this.#job.work(run);
    } catch (error) {
      this.tell("");
      if (!run.signal.aborted) this.#report(error.message);
    } finally {
      this.#run = null;
      this.#showButton();
    }
  }

  async #download({ kind, file }) {
    this.#find(".export").open = false;
    const href = URL.createObjectURL(await (await post(`${this.#job.api}export/${kind}`, this.#job.request())).blob());
    Object.assign(element("a"), { href, download: file }).click();
    URL.revokeObjectURL(href);
  }

  #onKey(event) {
    if (event.key === "Escape") this.#find(".export").open = false;
    const shortcuts = { enter: ".start", z: event.shiftKey ? ".redo" : ".undo", y: ".redo" };
    const button = (event.ctrlKey || event.metaKey) && !event.altKey && shortcuts[event.key.toLowerCase()];
    if (!button) return;
    event.preventDefault();
    this.#find(button).click();
  }
}
