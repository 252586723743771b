"use strict";
const byId = id => document.getElementById(id);
const body = document.querySelector("tbody");
const rows = [...body.rows];
const controls = ["search", "outcome", "level", "blocker"].map(byId);
const folded = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const texts = rows.map(row => folded(`${row.textContent} ${row.dataset.more}`));

function filter() {
  const [search, outcome, level, blocker] = controls.map(control => control.value);
  const words = folded(search).split(/\s+/);
  rows.forEach((row, at) => {
    row.hidden = !(
      words.every(word => texts[at].includes(word)) &&
      (!outcome || row.dataset.outcome === outcome) &&
      (!level || row.dataset.level === level) &&
      (!blocker || row.dataset.rules.split(" ").includes(blocker))
    );
  });
  byId("shown").textContent = `Showing ${rows.filter(row => !row.hidden).length} of ${rows.length}.`;
  remember();
}

// Kept with this page's entry in the history, so that Back from a report finds the table as it was left.
function remember() {
  const heading = document.querySelector("[aria-sort]");
  const order = { column: heading.cellIndex, sign: heading.getAttribute("aria-sort") === "ascending" ? 1 : -1 };
  history.replaceState({ values: controls.map(control => control.value), ...order }, "");
}

function recall() {
  const { values, column, sign } = history.state ?? {};
  if (values) {
    controls.forEach((control, at) => { control.value = values[at]; });
    sortBy(document.querySelectorAll("thead th")[column], sign);
  }
  filter();
}

function showOnly(blocker) {
  controls.forEach(control => { control.value = ""; });
  byId("blocker").value = blocker;
  filter();
}

function sortBy(heading, sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1) {
  document.querySelector("[aria-sort]").removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const keys = rows.map(row => row.cells[heading.cellIndex]).map(cell => cell.dataset.key ?? cell.textContent.trim());
  const order = [...rows.keys()].sort((one, other) => sign * compare(keys[one], keys[other]));
  body.replaceChildren();
  order.forEach(at => body.append(rows[at]));
  remember();
}

controls.forEach(control => ["input", "change"].forEach(event => control.addEventListener(event, filter)));
byId("clear").addEventListener("click", () => showOnly(""));
for (const link of document.querySelectorAll("[data-rule]")) {
  link.addEventListener("click", () => showOnly(link.dataset.rule));
}
for (const button of document.querySelectorAll("thead button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
document.querySelector(".filters").hidden = false;
addEventListener("pageshow", recall);
// A link within the page starts a new entry in the history.
addEventListener("hashchange", remember);
