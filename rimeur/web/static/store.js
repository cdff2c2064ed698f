// Each tab's draft and its history, kept in the browser so that a reload loses nothing.

const MOST_STEPS = 200;
const MOST_HISTORY_CHARACTERS = 1_500_000;

/** Fires `change` whenever the draft changes, and first `replace` if that was not by an edit. */
class Store extends EventTarget {
  draft;
  #keys;
  #blank;
  #past;
  #future;
  #lastRun;

  constructor(keys, blank) {
    super();
    this.#keys = keys;
    this.#blank = blank;
    this.#load();
    // When another window saves, or this one would later write its stale draft over that work.
    addEventListener("storage", ({ key }) => [null, ...Object.values(keys)].includes(key) && this.#load());
    addEventListener("focusin", () => (this.#lastRun = undefined));
  }

  canUndo = () => this.#past.length > 0;
  canRedo = () => this.#future.length > 0;
  undo = () => this.#travel(this.#past, this.#future);
  redo = () => this.#travel(this.#future, this.#past);

  /** Edit the draft. Changes of the same `run`, such as keystrokes in one line, are undone together. */
  change(edit, run) {
    const before = JSON.stringify(this.draft);
    edit(this.draft);
    if (JSON.stringify(this.draft) === before) return;
    const isNewStep = run === undefined || run !== this.#lastRun;
    this.#lastRun = run;
    if (isNewStep) {
      this.#past.push(before);
      this.#past.splice(0, this.#past.length - Math.min(MOST_STEPS, Math.ceil(MOST_HISTORY_CHARACTERS / before.length)));
      this.#future.length = 0;
    }
    this.dispatchEvent(new Event("change"));
    this.#save(isNewStep);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(JSON.stringify(this.draft));
    this.#replace(JSON.parse(from.pop()));
    this.#save(true);
  }

  #replace(draft) {
    this.draft = draft;
    this.#lastRun = undefined;
    for (const type of ["replace", "change"]) this.dispatchEvent(new Event(type));
  }

  #save(withHistory) {
    localStorage.setItem(this.#keys.draft, JSON.stringify(this.draft));
    if (withHistory) localStorage.setItem(this.#keys.history, JSON.stringify({ past: this.#past, future: this.#future }));
  }

  #load() {
    ({ past: this.#past, future: this.#future } = JSON.parse(localStorage.getItem(this.#keys.history)) ?? { past: [], future: [] });
    this.#replace(JSON.parse(localStorage.getItem(this.#keys.draft)) ?? structuredClone(this.#blank));
  }
}

// `pasted` is French that is still being edited, and null once it has been read.
export const translated = new Store(
  { draft: "rimeur.draft", history: "rimeur.history" },
  { french: "", pasted: "", shape: {}, ban: "", lines: [] },
);

// Each language has its own poem and topic, so that a look at the other costs nothing.
export const written = new Store(
  { draft: "rimeur.sketch", history: "rimeur.sketch.history" },
  {
    settings: { form: "shakespearean", cipai: "浣溪沙", method: "masked" },
    english: { topic: "", lines: [], last_seed: null },
    songci: { topic: "", lines: [], last_seed: null },
  },
);
