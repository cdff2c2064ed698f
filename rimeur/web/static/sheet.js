// The two languages side by side: one row for each line.

import { colour, element, fill, fromTemplate, marked, sentence } from "./drawing.js";
import { closePanel, openPanel, showNotes } from "./panel.js";
import { change, draft } from "./store.js";

const sheet = document.getElementById("sheet");
let rows = [];
let laidOutFor = null;

/** Show the draft's own text and locks at once; its marks follow when the server has scanned it. */
export function showDraft() {
  if (laidOutFor !== draft.french) return layOut([], null);
  rows.forEach((row, index) => {
    const { text, locked } = draft.lines[index];
    fill(row.field, text);
    row.lock.ariaPressed = locked;
    row.lock.disabled = !text.trim();
    if (document.activeElement !== row.field && !(row.drawn && row.english.text === text)) {
      row.marks.textContent = text;
      row.drawn = null;
    }
  });
}

export function showScansion(stanzas) {
  if (laidOutFor !== draft.french) layOut(stanzas, draft.french);
  showDraft();
  stanzas.flatMap((stanza) => stanza.rows).forEach(({ english }, index) => {
    const row = rows[index];
    const drawn = JSON.stringify(english);
    if (row.drawn === drawn || english.text !== row.field.value) return;
    Object.assign(row, { drawn, english });
    drawVerse(row.marks, row.letter, english);
    row.faults.textContent = english.faults.map(sentence).join(" ");
    showNotes(row);
  });
}

function layOut(stanzas, french) {
  closePanel();
  rows = [];
  laidOutFor = french;
  sheet.replaceChildren(
    ...stanzas.map((stanza) => {
      const headings = stanza.headings.map((heading) => element("h2", "", heading));
      return element("div", "stanza", ...headings, ...stanza.rows.map(addRow));
    }),
  );
}

function drawVerse(verse, letter, scanned) {
  verse.replaceChildren(...marked(scanned.pieces));
  letter.textContent = scanned.letter.toLowerCase();
  for (const target of [verse, letter]) colour(target, scanned.letter);
}

function addRow({ french, english }) {
  const box = fromTemplate("row");
  const [numeral, source, sourceLetter, cell, letter, lock, faults] = box.children;
  const [marks, field] = cell.children;
  const index = rows.length;
  const row = { index, box, marks, field, letter, lock, faults, french, english };
  rows.push(row);

  numeral.textContent = index + 1;
  drawVerse(source, sourceLetter, french);
  field.ariaLabel = `Line ${index + 1}`;
  lock.ariaLabel = lock.title = `Lock line ${index + 1}`;
  faults.id = `faults-${index + 1}`;
  field.setAttribute("aria-describedby", faults.id);

  field.addEventListener("input", () => {
    const text = field.value.replaceAll("\n", " ");
    change(({ lines }) => Object.assign(lines[index], { text, locked: text.trim() !== "", lost: [] }), field);
  });
  field.addEventListener("blur", showDraft);
  field.addEventListener("keydown", (event) => onKey(event, row));
  for (const target of [source, field]) target.addEventListener("click", () => openPanel(row));
  lock.addEventListener("click", () => change(({ lines }) => (lines[index].locked = !lines[index].locked)));
  return box;
}

function onKey(event, row) {
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter") openPanel(row);
  else if (step && !event.shiftKey) rows[row.index + step]?.field.focus();
  else return;
  event.preventDefault();
}
