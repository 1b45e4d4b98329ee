// Keeps every table within its place, so that no amount is ever scrolled half out of sight.
// One that is too wide is set tighter, and if that is not enough each of its rows becomes a card.
// So do the rows of one that fits a phone only by squeezing its sentences.

const NARROW = 480; // px, for a table
const LEAST_FOR_PROSE = 160; // px, for a cell
const PROSE = 80; // letters

const main = document.querySelector("main");

function isTooWide(table) {
  const { paddingLeft, paddingRight } = getComputedStyle(table.parentElement);
  const room = table.parentElement.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  return table.offsetWidth > room + 1;
}

function squeezesProse(table) {
  const isSqueezed = (cell) => cell.offsetWidth < LEAST_FOR_PROSE && cell.textContent.trim().length > PROSE;
  return table.tHead && table.offsetWidth < NARROW && [...table.querySelectorAll("td > bdi")].some((text) => isSqueezed(text.parentElement));
}

/** Give each cell its column's heading. An empty cell gets an empty one, which hides it. */
function label(table) {
  const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => (cell.querySelector(".text") ?? cell).textContent.trim());
  for (const cell of table.querySelectorAll(":is(tbody, tfoot) > tr > *")) {
    if (!cell.textContent.trim() && !cell.querySelector("img, svg, input")) cell.dataset.label = "";
    else if (headings[cell.cellIndex] && !cell.matches("tfoot :first-child")) cell.dataset.label = headings[cell.cellIndex];
  }
}

function fit() {
  const tables = [...main.querySelectorAll("table")];
  for (const table of tables) table.classList.remove("tight", "stacked");
  const wide = tables.filter(isTooWide);
  for (const table of wide) table.classList.add("tight");
  for (const table of tables.filter((each) => isTooWide(each) || squeezesProse(each))) {
    label(table);
    table.classList.remove("tight");
    table.classList.add("stacked");
  }
}

let width = innerWidth; // a phone's height changes as it scrolls, which is no reason to fit again
addEventListener("resize", () => width !== (width = innerWidth) && fit());
main.addEventListener("toggle", fit, { capture: true });
document.fonts.addEventListener("loadingdone", fit);
new MutationObserver(fit).observe(main, { childList: true, subtree: true });
fit();

/** @type {HTMLElement | null} */
const current = document.querySelector("#menu [aria-current]");
if (current) current.parentElement.scrollTop = current.offsetTop + 2 * current.offsetHeight - innerHeight;
