// Which cards a side bet or a bonus is paid on, and what its pay table makes of them.

/** @import { Felt, Hand, Look } from "./felt.js" */
/** @import { PayTable, Reading, Shown } from "./pay_tables.js" */
/** @import { Bet } from "./spots.js" */

import { count } from "./cards.js";
import { lookOf } from "./felt.js";
import { NO_LINE, read } from "./pay_tables.js";

/** @typedef {{seat: number | null, number: number}} CardId A card's seat, or null for the dealer, and its number among that one's cards. */
/** @typedef {{ids: CardId[], shown: Shown, reading: Reading}} Claim */

/** A side bet's claim, or null until its cards are all out. @param {Felt} felt @param {Bet} bet @returns {Claim | null} */
export function sideBet(felt, { seat, spot }) {
  const rule = felt.rules.sides[spot];
  if (felt.stage === "deal" || (rule.cards === "dealer" && felt.stage !== "over")) return null;
  const dealers = { seat: [], "seat-and-up": felt.dealer.slice(0, 1), dealer: felt.dealer }[rule.cards];
  const own = rule.cards === "dealer" ? [] : felt.cardsOf(seat).slice(0, 2);
  const ids = [...dealers.map((_card, number) => ({ seat: null, number })), ...own.map((_card, number) => ({ seat, number }))];
  const cards = [...dealers, ...own];
  const shown = { cards, total: count(cards).total, doubled: false, split: false, dealerBlackjack: felt.dealerBlackjack };
  return { ids, shown, reading: read(rule.lines, shown) };
}

/** What the bonuses that end a hand make of it as it is now. @type {(felt: Felt, hand: Hand) => Claim} */
export const endingBonus = (felt, hand) => bonus(felt, hand.seat, lookOf(hand), felt.rules.endingBonuses);

/** The hand's first match with a bonus that lets it play on, if it has one. @type {(felt: Felt, hand: Hand) => Claim | null} */
export const lastingBonus = (felt, { seat, matches }) =>
  matches.map((look) => bonus(felt, seat, look, felt.rules.lastingBonuses)).find(({ reading }) => reading.line !== NO_LINE) ?? null;

/**
 * Give a hand the bonuses that it has earned. Returns false if a suit decides whether it ends.
 * Looking again at the same cards changes nothing.
 * @param {Felt} felt @param {number} index
 */
export function lookAt(felt, index) {
  const [hand, look] = [felt.hands[index], lookOf(felt.hands[index])];
  const mayMatch = bonus(felt, hand.seat, look, felt.rules.lastingBonuses).reading.line !== NO_LINE;
  const isNew = !hand.matches.some((each) => JSON.stringify(each) === JSON.stringify(look));
  const { lines } = endingBonus(felt, hand).reading;
  const ends = !lines.includes(NO_LINE);
  felt.hands[index] = { ...hand, matches: mayMatch && isNew ? [...hand.matches, look] : hand.matches, standing: ends ? "bonus" : hand.standing };
  return ends || lines.length === 1;
}

/** @param {Felt} felt @param {number} seat @param {Look} look @param {PayTable} table @returns {Claim} */
function bonus(felt, seat, { numbers, ...look }, table) {
  const own = felt.cardsOf(seat);
  const shown = { ...look, cards: numbers.map((number) => own[number]), dealerBlackjack: false };
  return { ids: numbers.map((number) => ({ seat, number })), shown, reading: read(table, shown) };
}
