// One line that can be typed over and locked, with its marks and faults.

import { drawVerse, fill, fromTemplate, sentence } from "./drawing.js";

export class Row {
  /** What the server last made of the line. */
  scanned;
  #drawn = null;
  #line = { text: "", locked: false };

  /** Joins `rows`. `edit(fields, run)` changes the line in the draft. */
  constructor(template, rows, edit) {
    const box = (this.box = fromTemplate(template));
    const index = (this.index = rows.push(this) - 1);
    [this.marks, this.field] = box.querySelector(".editable").children;
    [this.letter, this.lock, this.faults] = box.querySelectorAll(".editable ~ *");
    const { field, lock, faults } = this;

    box.querySelector(".number").textContent = index + 1;
    field.ariaLabel = `Line ${index + 1}`;
    lock.ariaLabel = lock.title = `Lock line ${index + 1}`;
    faults.id = `${template}-faults-${index + 1}`;
    field.setAttribute("aria-describedby", faults.id);

    field.addEventListener("input", () => {
      const text = field.value.replaceAll("\n", " ");
      edit({ text, locked: text.trim() !== "" }, field);
    });
    field.addEventListener("blur", () => this.showLine(this.#line));
    field.addEventListener("keydown", (event) => this.#onKey(event, rows));
    lock.addEventListener("click", () => edit({ locked: !this.#line.locked }));
  }

  onEnter() {}

  /** Show the draft's own text and lock at once; its marks follow when the server has scanned it. */
  showLine(line) {
    const { text, locked } = (this.#line = line);
    fill(this.field, text);
    this.lock.ariaPressed = locked;
    this.lock.disabled = !text.trim();
    if (document.activeElement !== this.field && !(this.#drawn && this.scanned.text === text)) {
      this.marks.textContent = text;
      this.#drawn = null;
    }
  }

  showScansion(scanned) {
    const drawn = JSON.stringify(scanned);
    if (this.#drawn === drawn || scanned.text !== this.field.value) return;
    this.#drawn = drawn;
    this.scanned = scanned;
    drawVerse(this.marks, this.letter, scanned);
    this.faults.textContent = scanned.faults.map(sentence).join(" ");
  }

  #onKey(event, rows) {
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter") this.onEnter();
    else if (step && !event.shiftKey) rows[this.index + step]?.field.focus();
    else return;
    event.preventDefault();
  }
}
