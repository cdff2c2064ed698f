// A new poem: one row for each line of its form.

import { drawStanzas } from "./drawing.js";
import { Row } from "./row.js";
import { written as store } from "./store.js";

const EMPTY = { text: "", locked: false };
const sheet = document.getElementById("poem");
let rows = [];
let layout = null;

export const isSongci = () => store.draft.settings.form === "songci";
export const poem = () => store.draft[isSongci() ? "songci" : "english"];

export function showLines() {
  const lang = isSongci() ? "zh-Hans" : "en";
  if (sheet.lang !== lang) layOut([]);
  sheet.lang = lang;
  for (const row of rows) row.showLine(poem().lines[row.index] ?? EMPTY);
}

export function showSheet({ stanzas, patterns }) {
  layOut(stanzas);
  showLines();
  stanzas.flatMap((stanza) => stanza.rows).forEach((scanned, index) => {
    rows[index].showScansion(scanned);
    rows[index].field.placeholder = patterns[index] ?? "…";
  });
}

/** Lay the poet's unfinished lines over the draft's, which stay as they are until it is done. */
export function showForming(texts) {
  for (const { index, marks } of rows) {
    if (texts[index]) marks.parentElement.dataset.forming = texts[index];
    else delete marks.parentElement.dataset.forming;
  }
}

function layOut(stanzas) {
  const wanted = JSON.stringify(stanzas.map((stanza) => [stanza.headings, stanza.rows.length]));
  if (wanted === layout) return;
  const focused = rows.findIndex((row) => row.box.contains(document.activeElement));
  layout = wanted;
  rows = [];
  drawStanzas(sheet, stanzas, addRow);
  rows[Math.min(focused, rows.length - 1)]?.field.focus();
}

function addRow() {
  const row = new Row("poem-row", rows, (fields, run) => {
    store.change(() => {
      const { lines } = poem();
      while (lines.length <= row.index) lines.push({ ...EMPTY });
      Object.assign(lines[row.index], fields);
    }, run);
  });
  row.onEnter = () => rows[row.index + 1]?.field.focus();
  return row.box;
}
