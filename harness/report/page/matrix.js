// Filters, the upgrade view and the keyboard. What is chosen is kept in the address, so it can be sent as a link.

const filters = document.getElementById("filters");
const matrix = document.getElementById("matrix");
const columns = [...matrix.querySelectorAll("thead [data-release]")];
const releases = columns.map((column) => column.dataset.release);
const rows = [...matrix.querySelectorAll("tr[data-number]")].map((row) => {
  const cells = [...row.cells].slice(1);
  const bugs = new Set(cells.map((cell) => cell.title.slice(cell.dataset.verdict.length)));
  return { row, cells, text: [row.dataset.scenario, row.cells[0].title, ...bugs].join("\n").toLowerCase() };
});
const columnStyle = document.head.appendChild(document.createElement("style"));

const BEHAVIOUR = { pass: "right", fixed: "right", known: "wrong", fail: "wrong", skip: "absent" };
const CHANGE = {
  "wrong right": "fixes", "right wrong": "breaks", "absent right": "adds", "absent wrong": "changes", "right absent": "drops", "wrong absent": "drops",
};
const CHANGE_IN_WORDS = { adds: "adds", drops: "drops", changes: "shows another bug in", unknown: "could not be compared in" };

function changeBetween(before, after) {
  const [from, to] = [before, after].map((cell) => BEHAVIOUR[cell.dataset.verdict]);
  if (!from || !to) return "unknown";
  const areOtherBugs = from === "wrong" && to === "wrong" && before.title !== after.title;
  return areOtherBugs ? "changes" : CHANGE[`${from} ${to}`];
}

function showColumns(pair) {
  const shown = pair ? columns.filter((_, index) => pair.includes(index)) : columns;
  for (const column of columns) column.hidden = !shown.includes(column);
  for (const line of matrix.querySelectorAll("th[scope=colgroup]")) {
    const count = shown.filter((column) => column.dataset.line === line.dataset.line).length;
    Object.assign(line, { hidden: !count, colSpan: count || 1 });
  }
  const others = pair?.map((index) => `:not(:nth-of-type(${index + 1}))`).join("");
  const rule = pair ? `#matrix td${others} { display: none; }` : "";
  if (columnStyle.textContent !== rule) columnStyle.textContent = rule;
}

function applyFilters() {
  const chosen = Object.fromEntries(new FormData(filters));
  const words = chosen.text.toLowerCase().split(/\s+/);
  const pair = chosen.from && chosen.to ? [chosen.from, chosen.to].map((release) => releases.indexOf(release)) : null;
  showColumns(pair);
  for (const { row, cells, text } of rows) {
    const visible = pair?.map((index) => cells[index]) ?? cells;
    const change = pair && changeBetween(...visible);
    if (change) row.dataset.change = change; else delete row.dataset.change;
    row.hidden = !(words.every((word) => text.includes(word))
      && (!chosen.suite || row.parentElement.dataset.suite === chosen.suite)
      && (!chosen.verdict || visible.some((cell) => cell.dataset.verdict === chosen.verdict))
      && (!pair || change));
  }
  for (const suite of matrix.tBodies) suite.hidden = !suite.querySelector("tr[data-number]:not([hidden])");

  const shown = rows.filter(({ row }) => !row.hidden);
  const count = (change) => shown.filter(({ row }) => row.dataset.change === change).length;
  const rest = Object.entries(CHANGE_IN_WORDS).filter(([change]) => count(change)).map(([change, words]) => `, ${words} ${count(change)}`);
  document.getElementById("status").textContent = pair
    ? `Going from ${chosen.from} to ${chosen.to} fixes ${count("fixes")}, breaks ${count("breaks")}${rest.join("")}.`
    : `${shown.length} of ${rows.length} scenarios`;
  makeTabStop(matrix, shown[0]?.cells[pair ? Math.min(...pair) : 0]);
}

// Each table is one stop for Tab, and the arrow keys move within it.
function makeTabStop(table, cell) {
  table.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  cell?.setAttribute("tabindex", 0);
}

function neighbour(cell, key) {
  const inRow = [...cell.parentElement.querySelectorAll("td")].filter((other) => other.checkVisibility());
  const inColumn = [...cell.closest("table").querySelectorAll("tr[data-number]:not([hidden])")].map((row) => row.cells[cell.cellIndex]);
  const step = (cells, by) => cells[Math.min(Math.max(cells.indexOf(cell) + by, 0), cells.length - 1)];
  const moves = {
    ArrowLeft: [inRow, -1], ArrowRight: [inRow, 1], Home: [inRow, -Infinity], End: [inRow, Infinity],
    ArrowUp: [inColumn, -1], ArrowDown: [inColumn, 1], PageUp: [inColumn, -10], PageDown: [inColumn, 10],
  };
  return moves[key] && step(...moves[key]);
}

const releaseOf = (cell) => cell.dataset.release ?? releases[cell.cellIndex - 1];

function focusOn(cell) {
  makeTabStop(cell.closest("table"), cell);
  cell.focus();
}

function openCell(cell) {
  focusOn(cell);
  writeAddress({ scenario: cell.parentElement.dataset.scenario, release: releaseOf(cell) });
  openDetails(cell, releaseOf(cell));
}

function writeAddress(more = {}) {
  const chosen = [...new FormData(filters), ...Object.entries(more)].filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
}

function readAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const field of filters.elements) {
    field.value = chosen.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  applyFilters();
  const named = [...document.querySelectorAll("tr[data-number]")].filter((row) => row.dataset.scenario === chosen.get("scenario"));
  const cell = named.flatMap((row) => [...row.querySelectorAll("td")]).find((cell) => releaseOf(cell) === chosen.get("release"));
  if (cell) openCell(cell);
}

for (const table of document.querySelectorAll("table")) {
  makeTabStop(table, table.querySelector("td"));
  table.addEventListener("click", ({ target }) => target.matches("td") && openCell(target));
  table.addEventListener("keydown", (event) => {
    if (!event.target.matches("td") || event.altKey || event.ctrlKey || event.metaKey) return;
    const [opens, next] = [["Enter", " "].includes(event.key), neighbour(event.target, event.key)];
    if (opens) openCell(event.target); else if (next) focusOn(next);
    if (opens || next) event.preventDefault();
  });
}
filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  applyFilters();
  writeAddress();
});
dialog.addEventListener("close", () => writeAddress());
document.getElementById("to-pairings")?.addEventListener("click", (event) => {
  event.preventDefault();
  focusOn(document.querySelector("#pairings td"));
});
document.getElementById("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
addEventListener("hashchange", readAddress);
readAddress();
