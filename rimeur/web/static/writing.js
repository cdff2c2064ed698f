// The second tab: what to write, and writing it.

import { Desk } from "./desk.js";
import { fill } from "./drawing.js";
import { isSongci, poem, showForming, showLines, showSheet } from "./poem.js";
import { follow } from "./server.js";
import { written as store } from "./store.js";

const ENGLISH_ONLY = ["meter", "rhyme"];
const SONGCI_ONLY = ["cipai", "variant"];

const brief = document.getElementById("brief");
const request = () => ({ ...store.draft.settings, ...poem() });

const desk = new Desk(document.getElementById("writing"), store, {
  api: "sketch/",
  request,
  verb: "Write",
  anyLocked: () => poem().lines.some((line) => line.locked),
  showDraft,
  showSheet,
  work: (run) => write(run).finally(() => showForming([])),
});

function showDraft() {
  const sketch = request();
  for (const field of brief.elements) {
    fill(field, sketch[field.name]);
    field.parentElement.hidden = (isSongci() ? ENGLISH_ONLY : SONGCI_ONLY).includes(field.name);
  }
  document.getElementById("last-seed").textContent = sketch.last_seed === null ? "" : `Written with seed ${sketch.last_seed}`;
  showLines();
}

async function write(run) {
  const sent = structuredClone(request());
  for await (const { loading, forming, lines, seed } of follow("sketch/writing", sent, run.signal)) {
    if (lines) return take(lines, seed, sent.lines);
    desk.tell(loading ? "Waking the poet. The first poem takes longer…" : "Writing…");
    showForming(forming ?? []);
  }
}

function take(texts, seed, sent) {
  const now = poem().lines;
  const lines = texts.map((text, index) => {
    const { locked = false, text: own } = now[index] ?? {};
    // The user may have locked or typed a line meanwhile.
    const isNew = locked && !(sent[index]?.locked && sent[index].text === own);
    return { text: isNew ? own : text, locked };
  });
  lines.push(...now.slice(texts.length).filter((line) => line.locked));
  const same = JSON.stringify(lines) === JSON.stringify(now);
  if (!same) store.change(() => Object.assign(poem(), { lines, last_seed: seed }));
  desk.tell(same ? "The same lines came back. Unlock one, or change the seed, to get others." : "");
}

brief.addEventListener("input", ({ target }) => {
  const { name, value } = target;
  if (["form", ...ENGLISH_ONLY, ...SONGCI_ONLY].includes(name)) desk.stop();
  store.change(({ settings }) => ((name === "topic" ? poem() : settings)[name] = value), target.type === "text" ? target : undefined);
});
