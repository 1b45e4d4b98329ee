// Dealing from a keyboard.

import { FACE_DOWN, RANKS } from "../blackjack/cards.js";
import { SUITS } from "./cards.js";
import { hasDeck } from "./deck.js";
import { h } from "./dom.js";
import { Scanner } from "./scanner.js";
import { sheet } from "./sheet.js";
import { seatCount } from "./spots.js";
import { _ } from "./text.js";

const KEYS = {
  ...Object.fromEntries(RANKS.map((rank) => [rank.toLowerCase(), rank])),
  1: "A",
  0: "T",
  x: FACE_DOWN,
  h: "hit",
  s: "stand",
  d: "double",
  p: "split",
  r: "surrender",
  c: "close-insurance",
  n: "no-blackjack",
  u: "undo",
  backspace: "undo",
  enter: "deal",
  g: "demo",
};
const SEATED = { i: "insure", e: "even-money", o: "behind" };
const HIGH_SEATS = { 0: 10, t: 10, j: 11, q: 12 }; // one key each, or seat 12 would begin as seat 1

export function listen(table, queue, keypad, commands) {
  const scanner = new Scanner((code) => queue.add("cards", { code }));
  let seated = null;

  function typed(key) {
    const [action, seat] = [seated, HIGH_SEATS[key] ?? Number(key)];
    seated = SEATED[key] ?? null;
    if (action && seat >= 1 && seat <= seatCount(table.state)) (action === "behind" ? commands.chooseBehind(seat) : commands.protect(action, seat));
    else if (keypad.wantsSuit && key in SUITS) keypad.press(key);
    else if (key in KEYS) keypad.press(KEYS[key]);
    else if (key in commands.letters) commands.letters[key]();
    else return seated !== null;
    return true;
  }

  return (event) => {
    if (event.ctrlKey || event.metaKey || event.repeat) return;
    // A scanner's letters would otherwise be taken for keys, so at its table keys need Alt.
    if (event.target.matches("[data-takes-scans]")) return; // a patron's card
    if (table.state.equipment.cards_from === "scanner" && !event.altKey) return scanner.hear(event);
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && event.target.matches("button")) return;
    const key = event.altKey ? event.code.replace(/^(Key|Digit|Numpad)/, "") : event.key;
    if (typed(key.toLowerCase())) event.preventDefault();
  };
}

export function showKeys(state) {
  const { implied_stands } = state.equipment;
  const rows = [
    ["A 2-9 T J Q K", _("A card. 1 is an ace and 0 a ten. Then S, H, D or C where suits are taken.")],
    ["X", _("Face down")],
    implied_stands && ["H", _("Hit")],
    ["S D P R", _("Stand, double, split, surrender")],
    ["I E", _("Insure or even money, then the seat's number")],
    ["O", _("The choices of those behind, then the seat's number")],
    seatCount(state) > 9 && ["T J Q", _("Seats 10, 11 and 12, after I, E or O")],
    ["C N", _("Close insurance, no blackjack")],
    ["Enter", _("Deal")],
    hasDeck(state) && ["G", _("Deal a card")],
    ["U", _("Undo")],
    ["B Y F L W M", _("Bets, buy-in, fix, last rounds, new shoe, more")],
    ["V", _("Patrons")],
    ["Alt", _("Hold it with these keys where a scanner types")],
  ];
  const list = h("dl.keys", rows.filter(Boolean).map(([keys, meaning]) => [h("dt", keys), h("dd", meaning)]));
  return sheet(_("Keyboard"), () => list);
}
