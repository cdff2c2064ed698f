// What opens below a line: its scansion in words, the user's wishes for it, and other versions to take.

import { colour, element, fill, fromTemplate, marked, sentence } from "./drawing.js";
import { ask } from "./server.js";
import { translated as store } from "./store.js";

const panel = fromTemplate("panel");
const wishes = panel.querySelector("form");
const fields = wishes.querySelectorAll("input");
const lists = panel.querySelectorAll("[data-ask]");

let row = null;
let askedFor = null;
let queue = Promise.resolve();

export function openPanel(chosen) {
  if (row === chosen) return;
  closePanel();
  row = chosen;
  row.box.classList.add("open");
  row.box.append(panel);
  panel.ariaLabel = `Other versions of line ${row.index + 1}`;
  showNotes(row);
  refreshPanel();
}

export function closePanel() {
  if (panel.contains(document.activeElement)) row.field.focus();
  row?.box.classList.remove("open");
  panel.remove();
  row = askedFor = null;
}

export function showNotes(changed) {
  if (changed !== row) return;
  const notes = [row.scanned.notes.join(", "), `the French has ${row.french.notes[0] ?? "no syllables"}`];
  panel.querySelector(".notes").textContent = notes.map(sentence).join(" ").trim();
}

/** Offers hold only for the form and the other lines that they were made for. */
export function refreshPanel() {
  if (!row) return;
  for (const field of fields) fill(field, store.draft.lines[row.index][field.name]);
  if (askedFor?.setting !== setting()) lookForOffers();
}

function setting() {
  return JSON.stringify([store.draft.shape, store.draft.ban, store.draft.lines.filter((_, index) => index !== row.index)]);
}

// One search at a time, and none for a line that the user has already left.
function lookForOffers() {
  const search = (askedFor = { setting: setting(), number: row.index + 1 });
  for (const list of lists) {
    list.replaceChildren(element("p", "aside waiting", "Looking…"));
    queue = queue.then(async () => {
      if (askedFor !== search) return;
      const reply = await ask(`${list.dataset.ask}/${search.number}`, store.draft).catch((error) => error);
      if (askedFor !== search) return;
      if (reply.length) list.replaceChildren(...reply.map(offerButton));
      else list.replaceChildren(element("p", "aside", sentence(reply.message) ?? list.dataset.none));
    });
  }
}

function offerButton(versions) {
  const verses = versions.map(({ number, pieces }) => {
    const verse = element("span", "verse", ...marked(pieces));
    if (versions.length > 1) verse.dataset.number = number;
    return verse;
  });
  const button = element("button", "offer", ...verses);
  button.ariaLabel = versions.map(({ text }) => text).join(" / ");
  colour(button, row.scanned.letter);
  button.addEventListener("click", () => {
    closePanel();
    store.change(({ lines }) => {
      for (const { number, text, lost } of versions) Object.assign(lines[number - 1], { text, lost, locked: true });
    });
  });
  return button;
}

wishes.addEventListener("input", ({ target }) => {
  store.change(({ lines }) => (lines[row.index][target.name] = target.value), target);
});
wishes.addEventListener("submit", (event) => {
  event.preventDefault();
  lookForOffers();
});
panel.querySelector(".close").addEventListener("click", closePanel);
