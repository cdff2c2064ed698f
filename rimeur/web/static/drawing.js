// Putting text on the page. It is always set as text, never as markup.

const RHYME_COLOURS = 7;

export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

export function sentence(message) {
  return message && `${message[0].toUpperCase()}${message.slice(1).replace(/\.$/, "")}.`;
}

/** Leaves a field alone if it is right already, so that the caret stays where it is. */
export function fill(field, value = "") {
  if (field.value !== value) field.value = value;
}

export function colour(target, letter) {
  target.dataset.rhyme = letter ? letter.charCodeAt(0) % RHYME_COLOURS : "";
}

export function marked(pieces) {
  return pieces.map(({ text, stress, rhymes }) => {
    const span = element("span", rhymes ? "rhyme" : "", text);
    if (stress) span.dataset.stress = stress;
    return span;
  });
}

export function drawVerse(verse, letter, scanned) {
  verse.replaceChildren(...marked(scanned.pieces));
  letter.textContent = scanned.letter.toLowerCase();
  for (const target of [verse, letter]) colour(target, scanned.letter);
}

/** `makeRow` gives the element for one of a stanza's rows. */
export function drawStanzas(sheet, stanzas, makeRow) {
  sheet.replaceChildren(
    ...stanzas.map((stanza) => {
      const headings = stanza.headings.map((heading) => element("h2", "", heading));
      return element("div", "stanza", ...headings, ...stanza.rows.map(makeRow));
    }),
  );
}
