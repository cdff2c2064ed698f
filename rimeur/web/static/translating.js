// The first tab: the French, the form, and translating.

import { Desk } from "./desk.js";
import { fill } from "./drawing.js";
import { closePanel, refreshPanel } from "./panel.js";
import { ask, follow } from "./server.js";
import { showLines, showScansion } from "./sheet.js";
import { translated as store } from "./store.js";

const $ = (id) => document.getElementById(id);
const controls = $("shape").elements;
const isPasting = () => store.draft.pasted !== null;
const setPasted = (text, run) => store.change((draft) => (draft.pasted = text), run);

const desk = new Desk($("translating"), store, {
  api: "",
  request: () => (store.draft.french && !isPasting() ? store.draft : null),
  verb: "Translate",
  anyLocked: () => !isPasting() && store.draft.lines.some((line) => line.locked),
  showDraft,
  showSheet({ stanzas }) {
    showScansion(stanzas);
    refreshPanel();
  },
  work: translate,
});

function showDraft() {
  $("translating").classList.toggle("pasting", isPasting());
  $("paste").hidden = !isPasting();
  $("cancel").hidden = !store.draft.french;
  fill($("french"), store.draft.pasted ?? "");
  showShape();
  showLines();
  if (isPasting()) closePanel();
}

function showShape() {
  const { shape, ban } = store.draft;
  fill(controls.form, shape.plain ? "plain" : shape.form);
  fill(controls.ban, ban);
  for (const name of ["meter", "rhyme"]) fill(controls[name], shape[name]);
  for (const name of ["slant", "sing"]) controls[name].checked = shape[name];
  for (const name of ["meter", "rhyme", "slant", "sing"]) controls[name].disabled = shape.plain;
}

async function readFrench(run) {
  const french = store.draft.pasted;
  const lines = await ask("lines", { ...store.draft, french });
  if (store.draft.pasted === french) store.change((draft) => Object.assign(draft, { french, lines, pasted: null }), run);
}

async function translate(run) {
  closePanel();
  if (isPasting()) await readFrench(run);
  const before = JSON.stringify(store.draft.lines);
  for await (const { loading, lines: versions = [] } of follow("translation", store.draft, run.signal)) {
    store.change(({ lines }) => {
      // The user may have locked or typed a line meanwhile.
      for (const { number, text, lost } of versions) if (!lines[number - 1].locked) Object.assign(lines[number - 1], { text, lost });
    }, run);
    desk.tell(loading ? "Loading the model…" : "Translating…");
  }
  const same = JSON.stringify(store.draft.lines) === before;
  desk.tell(same ? "The same lines came back. Change one, or ban a word, to get others." : "");
}

const actions = {
  edit() {
    desk.stop();
    setPasted(store.draft.french);
    $("french").focus();
  },
  cancel: () => setPasted(null),
  example: () => setPasted($("example").dataset.poem),
  read: () => readFrench(),
};
for (const [id, action] of Object.entries(actions)) $(id).addEventListener("click", action);

$("french").addEventListener("input", ({ target }) => setPasted(target.value, target));
$("shape").addEventListener("input", ({ target }) => {
  const { form, meter, rhyme, slant, sing, ban } = controls;
  const plain = form.value === "plain";
  const shape = { form: plain ? "" : form.value, meter: meter.value, rhyme: rhyme.value, slant: slant.checked, sing: sing.checked, plain };
  store.change((draft) => Object.assign(draft, { shape, ban: ban.value }), target.type === "text" ? target : undefined);
});
addEventListener("keydown", ({ key }) => key === "Escape" && !$("translating").hidden && closePanel());
