// The controls around the sheet: the French, the form, translating, undo and export.

import { element, fill, sentence } from "./drawing.js";
import { closePanel, refreshPanel } from "./panel.js";
import { ask, follow, post } from "./server.js";
import { showDraft, showScansion } from "./sheet.js";
import { canRedo, canUndo, change, draft, endRun, redo, undo, watch } from "./store.js";

const $ = (id) => document.getElementById(id);
const controls = $("shape").elements;
const isPasting = () => draft.pasted !== null;

let translation = null;
let scanning = false;

function report(message) {
  $("problem").textContent = sentence(message);
}

function show() {
  document.body.classList.toggle("pasting", isPasting());
  $("paste").hidden = !isPasting();
  $("cancel").hidden = !draft.french;
  fill($("french"), draft.pasted ?? "");
  $("undo").disabled = !canUndo();
  $("redo").disabled = !canRedo();
  report("");
  $("status").textContent = "";
  showShape();
  showButton();
  showDraft();
  if (draft.french && !isPasting()) scan().catch((error) => report(error.message));
  else closePanel();
}

function showShape() {
  const { shape } = draft;
  fill(controls.form, shape.plain ? "plain" : shape.form);
  fill(controls.ban, draft.ban);
  for (const name of ["meter", "rhyme"]) fill(controls[name], shape[name]);
  for (const name of ["slant", "sing"]) controls[name].checked = shape[name];
  for (const name of ["meter", "rhyme", "slant", "sing"]) controls[name].disabled = shape.plain;
}

function showButton() {
  const anyLocked = !isPasting() && draft.lines.some((line) => line.locked);
  $("translate").textContent = translation ? "Stop" : anyLocked ? "Translate the rest" : "Translate";
  $("sheet").ariaBusy = Boolean(translation);
}

// One request at a time: keystrokes that come meanwhile are scanned together when it returns.
async function scan() {
  if (scanning) return;
  scanning = true;
  const sent = JSON.stringify(draft);
  const { stanzas, problem } = await ask("sheet", draft).finally(() => (scanning = false));
  if (JSON.stringify(draft) !== sent) return draft.french && scan();
  showScansion(stanzas);
  refreshPanel();
  if (problem) report(problem);
}

async function readFrench(run) {
  const french = draft.pasted;
  const lines = await ask("lines", { ...draft, french });
  if (draft.pasted === french) change(() => Object.assign(draft, { french, lines, pasted: null }), run);
}

async function translate() {
  const run = (translation = new AbortController());
  closePanel();
  show();
  try {
    if (isPasting()) await readFrench(run);
    await receiveTranslation(run);
  } catch (error) {
    $("status").textContent = "";
    if (!run.signal.aborted) report(error.message);
  } finally {
    translation = null;
    showButton();
  }
}

async function receiveTranslation(run) {
  const before = JSON.stringify(draft.lines);
  for await (const { loading, lines: versions = [], error } of follow("translation", draft, run.signal)) {
    run.signal.throwIfAborted();
    if (error) throw new Error(error);
    change(({ lines }) => {
      // The user may have locked or typed a line meanwhile.
      for (const { number, text, lost } of versions) if (!lines[number - 1].locked) Object.assign(lines[number - 1], { text, lost });
    }, run);
    $("status").textContent = loading ? "Loading the model…" : "Translating…";
  }
  const same = JSON.stringify(draft.lines) === before;
  $("status").textContent = same ? "The same lines came back. Change one, or ban a word, to get others." : "";
}

async function download({ kind, file }) {
  $("export").open = false;
  const href = URL.createObjectURL(await (await post(`export/${kind}`, draft)).blob());
  Object.assign(element("a"), { href, download: file }).click();
  URL.revokeObjectURL(href);
}

/** For what changes the draft under a translation that is on its way. */
function stopping(action) {
  return () => {
    translation?.abort();
    action();
  };
}

const actions = {
  undo: stopping(undo),
  redo: stopping(redo),
  edit: stopping(() => {
    change(() => (draft.pasted = draft.french));
    $("french").focus();
  }),
  cancel: () => change(() => (draft.pasted = null)),
  example: () => change(() => (draft.pasted = $("example").dataset.poem)),
  read: () => readFrench(),
  translate: () => (translation ? translation.abort() : translate()),
};
for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);

$("french").addEventListener("input", ({ target }) => change(() => (draft.pasted = target.value), target));
$("export").addEventListener("click", ({ target }) => target.dataset.kind && download(target.dataset));
$("shape").addEventListener("input", ({ target }) => {
  const { form, meter, rhyme, slant, sing, ban } = controls;
  const plain = form.value === "plain";
  const shape = { form: plain ? "" : form.value, meter: meter.value, rhyme: rhyme.value, slant: slant.checked, sing: sing.checked, plain };
  change(() => Object.assign(draft, { shape, ban: ban.value }), target.type === "text" ? target : undefined);
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    $("export").open = false;
    closePanel();
  }
  const shortcuts = { enter: "translate", z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const id = (event.ctrlKey || event.metaKey) && !event.altKey && shortcuts[event.key.toLowerCase()];
  if (!id) return;
  event.preventDefault();
  $(id).click();
});
addEventListener("click", ({ target }) => ($("export").open &&= $("export").contains(target)));
addEventListener("focusin", endRun);
addEventListener("storage", () => translation?.abort());
addEventListener("error", ({ error }) => report(error.message));
addEventListener("unhandledrejection", ({ reason }) => report(reason.message));

watch(show);
