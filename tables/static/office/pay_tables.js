// The rule editor's pay tables. They are drawn from one hidden field, and every change is written back to it.

/** @returns {any} */
const one = (selector, within = /** @type {ParentNode} */ (document)) => within.querySelector(selector);
/** @returns {any[]} */
const all = (selector, within = /** @type {ParentNode} */ (document)) => [...within.querySelectorAll(selector)];

const editor = one("#pay-tables");
const field = one("[name=pay_tables]");
const library = JSON.parse(one("#pay-library").textContent);
const sheets = () => all(".pay-sheet", editor);
const linesOf = (sheet) => all(".pay-line", sheet);

// Returns a copy of a template, without the parts that this kind of sheet has no use for.
function copyOf(template, kind) {
  const copy = one(template).content.firstElementChild.cloneNode(true);
  for (const part of all("[data-only]", copy)) {
    if (!part.dataset.only.split(" ").includes(kind)) part.remove();
  }
  return copy;
}

function addLine(sheet, line) {
  const row = copyOf("#pay-line", sheet.dataset.kind);
  row.dataset.name = line.name ?? "";
  for (const input of all("[data-part]", row)) {
    const value = [line[input.dataset.part] ?? ""].flat().join(", ");
    input.value = input.dataset.part === "pays" ? value.replace(/^\d+$/, "$&:1") : value;
  }
  one("ol", sheet).append(row);
  return row;
}

function addSheet({ kind, lines, spot = "", cards = "seat" }) {
  const sheet = copyOf("#pay-sheet", kind);
  sheet.dataset.kind = kind;
  for (const input of all("[data-own]", sheet)) input.value = { spot, cards }[input.dataset.own];
  for (const line of lines) addLine(sheet, line);
  one(`${kind === "bonuses" ? "#bonuses" : "#side-bets"} [data-sheets]`).append(sheet);
  return sheet;
}

function addEmptyLine(sheet) {
  const row = addLine(sheet, { pays: "1:1" });
  one("details", row).open = true;
  return row;
}

function typedIn(sheet) {
  const values = (selector, key, within) =>
    Object.fromEntries(all(selector, within).flatMap((input) => (input.value.trim() ? [[input.dataset[key], input.value]] : [])));
  const fixedName = (row) => (one("[data-part=name]", row) ? {} : { name: row.dataset.name });
  const lines = linesOf(sheet).map((row) => ({ ...fixedName(row), ...values("[data-part]", "part", row) }));
  return { kind: sheet.dataset.kind, ...values("[data-own]", "own", sheet), lines };
}

// Shows the built-in bets that are ticked, and takes away whatever would add more than a rule set may have.
function tidy() {
  for (const tick of all("[name=side_bets]")) {
    const sheet = one(`[data-kind="${tick.value}"]`, editor);
    if (sheet) sheet.hidden = !tick.checked && !one("[data-say=fault]:not(:empty)", sheet);
  }
  const limit = (controls, count, most) => controls.forEach((control) => (control.disabled = count >= Number(most)));
  limit(all("#side-bets .adding > *"), all("[data-kind=own]").length, editor.dataset.mostSideBets);
  limit(all("#bonuses .adding > *"), linesOf(one("#bonuses")).length, editor.dataset.mostLines);
  for (const sheet of all("[data-kind=own]")) limit(all("[data-do=add-line]", sheet), linesOf(sheet).length, editor.dataset.mostLines);
}

function store() {
  field.value = JSON.stringify({ sheets: sheets().map(typedIn) });
  tidy();
}

const bonuses = () => one("[data-kind=bonuses]") ?? addSheet({ kind: "bonuses", lines: [] });
const ACTS = {
  "add-bet"() {
    const sheet = addSheet({ kind: "own", lines: [] });
    addEmptyLine(sheet);
    one("input", sheet).focus();
  },
  "add-line": (button) => one("input", addEmptyLine(button.closest(".pay-sheet") ?? bonuses())).focus(),
  "remove-bet": (button) => button.closest(".pay-sheet").remove(),
  "remove-line": (button) => button.closest(".pay-line").remove(),
};

function takeFromLibrary(select) {
  const [kind, key] = [select.dataset.library, select.value];
  const { lines, cards } = library[kind][key];
  if (kind === "own") addSheet({ kind, spot: key, cards, lines });
  else for (const line of lines.slice(0, editor.dataset.mostLines - linesOf(bonuses()).length)) addLine(bonuses(), line);
  select.value = "";
}

// Draws the pay tables, and calls `changed` after each change to the form.
export function startPayTables(form, changed) {
  for (const sheet of JSON.parse(field.value).sheets) addSheet(sheet);
  tidy();
  form.addEventListener("input", ({ target }) => {
    if (target.dataset.library && target.value) takeFromLibrary(target);
    store();
    changed();
  });
  editor.addEventListener("click", ({ target }) => {
    if (!target.dataset.do) return;
    ACTS[target.dataset.do](target);
    store();
    changed();
  });
}

// Shows what the server says of each sheet, and returns the edges of the bets on offer that favour the player.
export function showAnswers(answers) {
  const offered = (sheet) => one(`[name=side_bets][value="${sheet.dataset.kind}"]`)?.checked ?? true;
  const losing = sheets().flatMap((sheet, place) => {
    const { lines, edges } = answers[place] ?? { lines: [], edges: [] };
    linesOf(sheet).forEach((row, number) => {
      for (const slot of all("[data-say]", row)) slot.textContent = lines[number]?.[slot.dataset.say] ?? "";
    });
    const shown = edges.map(({ text, bad }) => Object.assign(document.createElement("p"), { textContent: text, className: `edge ${bad ? "bad" : "good"}` }));
    one("[data-edges]", sheet).replaceChildren(...shown);
    return edges.filter(({ bad }) => bad && offered(sheet)).map(({ text }) => text);
  });
  tidy();
  return losing;
}
