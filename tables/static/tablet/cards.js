// Drawing cards and chips, and naming entries.

import { FACE_DOWN, isCardName } from "../blackjack/cards.js";
import { h } from "./dom.js";
import { spotName } from "./spots.js";
import { _, money } from "./text.js";

export const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };

export const rankName = (rank) => rank.replace("T", "10");

export function cardName(card) {
  return card === FACE_DOWN ? _("Face down") : rankName(card[0]) + (SUITS[card[1]] ?? "");
}

export function drawCard(card) {
  const named = { role: "img", "aria-label": cardName(card) };
  if (card === FACE_DOWN) return h("span.card.back", named);
  const colour = ["h", "d"].includes(card[1]) ? "red" : "";
  return h(`span.card.${colour}`, named, h("b", rankName(card[0])), h("i", SUITS[card[1]]));
}

export function drawChip(value, chips) {
  const colour = chips.find((chip) => chip.value === value)?.colour ?? "#777777";
  return h("span.chip", { "--colour": colour }, h("span", money(value)));
}

export const drawStacks = (stacks, chips) =>
  h(".stacks", stacks.map(({ value, count }) => h("span.stack", `${count}×`, drawChip(value, chips))));

export const actionNames = () => ({
  hit: _("Hit"),
  stand: _("Stand"),
  double: _("Double"),
  split: _("Split"),
  surrender: _("Surrender"),
  insure: _("Insure"),
  "even-money": _("Even money"),
  "close-insurance": _("Close insurance"),
  "no-blackjack": _("No blackjack"),
});

export const rulingNames = () => ({
  burn: _("Burn a card"),
  hold: _("Hold a card as the next"),
  missed: _("This card was missed"),
  "void-seat": _("Void a seat"),
  reshuffle: _("Reshuffle the discards"),
  "shoe-changed": _("The shoe was changed"),
  "accept-card": _("Accept a card"),
  "accept-bet": _("Accept a bet"),
  "as-paid": _("Close as paid"),
  void: _("Void the round"),
  "void-payouts-stand": _("Void; payouts stand"),
  mispay: _("Mispay"),
  "mispay-put-right": _("Mispay, put right"),
});

// Returns the words for an entry of a hand history, such as insure:3=20.
export function entryName(play) {
  if (isCardName(play)) return cardName(play);
  const [, name, seat, spot, value] = play.match(/^([^:=]*)(?::(\d+)(?:\/([^=]*))?)?=?(.*)$/);
  const words = { ...actionNames(), ...rulingNames(), decline: _("Does not follow"), suit: _("Suit") }[name] ?? name;
  const whose = [seat && _("Seat {seat}", { seat }), spotName(spot)].filter(Boolean).join(", ");
  return [words, value && (isCardName(value) ? cardName(value) : value), whose && `(${whose})`].filter(Boolean).join(" ");
}
