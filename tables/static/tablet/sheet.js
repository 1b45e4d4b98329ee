// Sheets over the felt, and the small questions that they ask.

import { FACE_DOWN, RANKS } from "../blackjack/cards.js";
import { actionNames, entryName, rankName, SUITS } from "./cards.js";
import { button, h } from "./dom.js";
import { behindChoices, spotName } from "./spots.js";
import { _, amountHint, decimalMark, typedAmount, westernDigits } from "./text.js";

// Opens a sheet. Returns what `done` was called with, or undefined if the sheet was closed.
export function sheet(title, draw, style = "") {
  return new Promise((resolve) => {
    const dialog = h(`dialog.${style}`, { "aria-label": title, close: () => done() });
    function done(value) {
      dialog.close();
      dialog.remove();
      resolve(value);
    }
    const header = h("header", h("h2", title), button(_("Close"), () => done()));
    dialog.append(header, h(".body", draw(done)));
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const tell = (title, text) => sheet(title, () => h("p", text));

// `options` are pairs of a label and a value.
export const choose = (title, options) =>
  sheet(title, (done) => h(".choices", options.map(([label, value]) => button(label, () => done(value)))));

export const chooseSeat = (title, seats) =>
  choose(title, seats.map((seat) => [_("Seat {seat}", { seat }), seat]));

// Asks for one of a round's bets, and returns its seat and spot.
export function chooseBet(title, bets) {
  const name = ({ seat, spot }) => [_("Seat {seat}", { seat }), spot && spotName(spot)].filter(Boolean).join(", ");
  return choose(title, bets.map(({ seat, spot }) => [name({ seat, spot }), { seat, spot }]));
}

export function cardKeys(state, done, faceDown, removed = state.equipment.removed_ranks ?? []) {
  const withSuit = async (rank) => {
    if (state.equipment.cards_from !== "suits") return done(rank);
    const suit = await choose(rankName(rank), Object.entries(SUITS).map(([name, sign]) => [sign, name]));
    if (suit) done(rank + suit);
  };
  return h(
    ".ranks",
    { dir: "ltr" },
    RANKS.map((rank) => (removed.includes(rank) ? h("span") : button(rankName(rank), () => withSuit(rank), "rank"))),
    faceDown && button(faceDown, () => done(FACE_DOWN), "back"),
  );
}

// Draws keys for every card and action. `done` gets the choice in the notation of hand histories.
export function entryKeys(state, done) {
  const seats = state.round?.seats.map(({ seat }) => seat) ?? [];
  const actions = Object.entries(actionNames()).map(([name, label]) =>
    button(label, async () => {
      if (!["insure", "even-money"].includes(name)) return done(name);
      const seat = await chooseSeat(label, seats);
      if (seat) done(`${name}:${seat}`);
    }),
  );
  const behind = (state.round?.seats ?? []).flatMap(({ seat, other_bets }) => behindChoices(seat, other_bets));
  const forBehind = async () => {
    const play = await choose(_("Behind"), behind.map((each) => [entryName(each), each]));
    if (play) done(play);
  };
  return [cardKeys(state, done, _("Face down")), h(".choices", actions, behind.length > 0 && button(_("Behind"), forBehind))];
}

export const field = (label, attributes) =>
  h("label.field", h("span", label), h("input", { autocomplete: "off", ...attributes }));

// Keys that type into a form's fields, since the tablet's own keyboard would cover the sheet.
function digitKeys(form, extra) {
  const inputs = [...form.querySelectorAll("input[inputmode=none]")];
  let active = inputs[0];
  const activate = (input) => {
    active = input;
    inputs.forEach((each) => each.classList.toggle("active", each === input));
  };
  for (const input of inputs) {
    input.dir = "ltr";
    input.addEventListener("focus", () => activate(input));
    input.addEventListener("input", () => (input.value = westernDigits(input.value)));
  }
  const key = (label, action) => {
    const element = button(label, () => (action(), active.dispatchEvent(new Event("input", { bubbles: true }))));
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.tabIndex = -1;
    return element;
  };
  const type = (text) => key(text, () => (active.value += text));
  const next = () => inputs[(inputs.indexOf(active) + 1) % inputs.length].focus();
  const erase = key("⌫", () => (active.value = active.value.slice(0, -1)));
  erase.ariaLabel = _("Erase");
  const last = inputs.length > 1 ? key(_("Next"), next) : h("span");
  return h(".digits", { dir: "ltr" }, [..."123456789"].map(type), erase, type("0"), last, extra.map(type));
}

// Draws a form beside its digit keys. `submit` may return a message, which keeps the sheet open.
export function form(fields, label, submit, { extraKeys = [], more = null } = {}) {
  const error = h("p.trouble", { role: "alert" });
  const send = h("button.key.go", label);
  const element = h("form.entry", h(".fields", fields, error, h(".choices", send, more)));
  if (element.querySelector("input[inputmode=none]")) element.append(digitKeys(element, extraKeys));
  element.querySelector("input").autofocus = true;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    send.disabled = true;
    error.textContent = (await submit(Object.fromEntries(new FormData(element)), element)) ?? "";
    send.disabled = false;
  });
  return element;
}

// Asks for an amount for each label.
export function askAmounts(title, labels, { signed = false, hint = "" } = {}) {
  return sheet(title, (done) => {
    const fields = labels.map((label, index) => field(label, { name: index, inputmode: "none", required: "" }));
    const submit = (values) => {
      const amounts = Object.values(values).map(typedAmount);
      return amounts.includes(null) ? amountHint() : done(amounts);
    };
    const extraKeys = signed ? [decimalMark(), "-"] : [decimalMark()];
    return [hint && h("p", hint), form(fields, _("OK"), submit, { extraKeys })];
  });
}
