// The tabs. The address names the open one, so that a reload comes back to it.

import "./translating.js";
import "./writing.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

function show(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  document.getElementById(chosen.getAttribute("aria-controls")).dispatchEvent(new Event("open"));
}

function choose(tab) {
  history.replaceState(null, "", `#${tab.dataset.name}`);
  show(tab);
  tab.focus();
}

function showNamed() {
  show(tabs.find((tab) => location.hash === `#${tab.dataset.name}`) ?? tabs[0]);
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => choose(tab));
  tab.addEventListener("keydown", (event) => {
    const place = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(tabs.at(place % tabs.length));
  });
});
addEventListener("hashchange", showNamed);
showNamed();
