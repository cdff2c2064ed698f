// The two languages side by side: one row for each line.

import { drawStanzas, drawVerse } from "./drawing.js";
import { closePanel, openPanel, showNotes } from "./panel.js";
import { Row } from "./row.js";
import { translated as store } from "./store.js";

const sheet = document.getElementById("sheet");
let rows = [];
let laidOutFor = null;

export function showLines() {
  if (laidOutFor !== store.draft.french) return layOut([], null);
  for (const row of rows) row.showLine(store.draft.lines[row.index]);
}

export function showScansion(stanzas) {
  if (laidOutFor !== store.draft.french) layOut(stanzas, store.draft.french);
  showLines();
  stanzas.flatMap((stanza) => stanza.rows).forEach(({ english }, index) => {
    rows[index].showScansion(english);
    showNotes(rows[index]);
  });
}

function layOut(stanzas, french) {
  closePanel();
  rows = [];
  laidOutFor = french;
  drawStanzas(sheet, stanzas, addRow);
}

function addRow({ french, english }) {
  const row = new Row("row", rows, (fields, run) => {
    store.change(({ lines }) => Object.assign(lines[row.index], fields, "text" in fields && { lost: [] }), run);
  });
  const source = row.box.querySelector(".french");
  Object.assign(row, { french, scanned: english, onEnter: () => openPanel(row) });
  drawVerse(source, source.nextElementSibling, french);
  for (const target of [source, row.field]) target.addEventListener("click", row.onEnter);
  return row.box;
}
