// The draft and its history, kept in the browser so that a reload loses nothing.

const DRAFT = "rimeur.draft";
const HISTORY = "rimeur.history";
const MOST_STEPS = 200;
const MOST_HISTORY_CHARACTERS = 1_500_000;

// `pasted` is French that is still being edited, and null once it has been read.
const BLANK = { french: "", pasted: "", shape: {}, ban: "", lines: [] };

export let draft;
let past, future, lastRun;
let listener = () => {};

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function watch(callback) {
  listener = callback;
  listener();
}

/** Edit the draft. Changes of the same `run`, such as keystrokes in one line, are undone together. */
export function change(edit, run) {
  const before = JSON.stringify(draft);
  edit(draft);
  if (JSON.stringify(draft) === before) return;
  const isNewStep = run === undefined || run !== lastRun;
  lastRun = run;
  if (isNewStep) {
    past.push(before);
    past.splice(0, past.length - Math.min(MOST_STEPS, Math.ceil(MOST_HISTORY_CHARACTERS / before.length)));
    future.length = 0;
  }
  save(isNewStep);
}

export function endRun() {
  lastRun = undefined;
}

function travel(from, to) {
  if (!from.length) return;
  to.push(JSON.stringify(draft));
  draft = JSON.parse(from.pop());
  endRun();
  save(true);
}

function save(withHistory) {
  listener();
  localStorage.setItem(DRAFT, JSON.stringify(draft));
  if (withHistory) localStorage.setItem(HISTORY, JSON.stringify({ past, future }));
}

// Also when another tab saves, or this one would later write its stale draft over that work.
function load() {
  draft = JSON.parse(localStorage.getItem(DRAFT)) ?? structuredClone(BLANK);
  ({ past, future } = JSON.parse(localStorage.getItem(HISTORY)) ?? { past: [], future: [] });
  endRun();
  listener();
}

addEventListener("storage", load);
load();
