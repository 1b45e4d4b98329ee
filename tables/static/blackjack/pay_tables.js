// Pay tables, for bonuses and side bets alike: which line some cards make.
//
// The cards' suits, and whether the dealer has blackjack, may not be known yet. So a table is asked
// which lines are still possible, and a payout is decided once all of those pay the same.

/** @import { Card } from "./cards.js" */
/** @import { Fraction } from "./money.js" */

import { hardTotal, RANKS, SUITS } from "./cards.js";

/**
 * Some cards, with everything else that a line may ask about them.
 * @typedef {object} Shown
 * @property {Card[]} cards
 * @property {number} total
 * @property {boolean} doubled
 * @property {boolean} split
 * @property {boolean | null} dealerBlackjack Null until the whole table can know.
 */
/**
 * One line of a pay table, as a rule set has it. A condition that is left out asks nothing.
 * @typedef {{
 *   name: string, pays: Fraction, ranks?: string, of_a_kind?: number, straight?: boolean, total?: number[],
 *   hard_total?: number[], bust?: boolean, suits?: string, cards_from?: number, doubled?: boolean,
 *   split?: boolean, dealer_blackjack?: boolean, plays_on?: boolean, built_in?: boolean,
 * }} Line
 */
/** @typedef {Line[]} PayTable The first line that holds is the one that is paid. */
/**
 * What a pay table makes of some cards, with what is known of them so far.
 * @typedef {object} Reading
 * @property {PayTable} lines Those that are still possible, the best first.
 * @property {boolean} needsSuit
 * @property {boolean} needsDealer
 * @property {Line | null} line The one that is paid, which may be NO_LINE, or null while the pay is undecided.
 */

const COLOURS = [[..."sc"], [..."hd"]];
/** @type {Record<string, string[] | undefined>} */
const MET_BY = { same: SUITS, colour: [...SUITS, "colour"] };
const [ACE_LOW, ACE_HIGH] = [RANKS.join(""), `${RANKS.slice(1).join("")}A`];

/** @type {Line} */
export const NO_LINE = { name: "no-line", pays: [-1n, 1n], built_in: true };

/** @type {(lines: Line[]) => PayTable} */
export const bestFirst = (lines) => [...lines].sort(({ pays: a }, { pays: b }) => Number(b[0] * a[1] - a[0] * b[1]));

/** @param {PayTable} table @param {Shown} shown @returns {Reading} */
export function read(table, shown) {
  const cases = shown.dealerBlackjack === null ? [true, false] : [shown.dealerBlackjack];
  const suitings = possibleSuitings(shown.cards);
  const possible = cases.map((dealerBlackjack) => {
    const fitting = table.filter((line) => fits(line, { ...shown, dealerBlackjack }));
    return suitings.map((suiting) => fitting.find((line) => fitsSuiting(line, suiting)) ?? NO_LINE);
  });
  const pays = possible.map((lines) => lines.map((line) => line.pays.join(":")));
  const lines = [...table, NO_LINE].filter((line) => possible.some((each) => each.includes(line)));
  const needsSuit = pays.some((each) => new Set(each).size > 1);
  const needsDealer = new Set(pays.map(String)).size > 1;
  return { lines, needsSuit, needsDealer, line: needsSuit || needsDealer ? null : lines[lines.length - 1] };
}

/** Whether every condition holds, apart from the suits. @param {Line} line @param {Shown} shown */
function fits(line, { cards, total, doubled, split, dealerBlackjack }) {
  return (
    cards.length >= (line.cards_from ?? 0) &&
    (!line.total || line.total.includes(total)) &&
    [undefined, total > 21].includes(line.bust) &&
    [undefined, doubled].includes(line.doubled) &&
    [undefined, split].includes(line.split) &&
    [undefined, dealerBlackjack].includes(line.dealer_blackjack) &&
    (!line.hard_total || line.hard_total.includes(hardTotal(cards))) &&
    (!line.ranks || line.ranks === ranksOf(cards).join(" ")) &&
    (!line.of_a_kind || mostOfAKind(cards) >= line.of_a_kind) &&
    (line.straight === undefined || line.straight === isStraight(cards))
  );
}

/** @type {(line: Line, suiting: string) => boolean} */
const fitsSuiting = ({ suits }, suiting) => !suits || (MET_BY[suits] ?? [suits]).includes(suiting);

/** What the cards may yet be: all of some one suit, both suits of one "colour", or "mixed". @param {Card[]} cards */
function possibleSuitings(cards) {
  const known = cards.map((card) => card[1]).filter(Boolean);
  const unknown = cards.length - known.length;
  /** @type {(suits: string[]) => number} */
  const lacking = (suits) => suits.filter((suit) => !known.includes(suit)).length;
  const possible = SUITS.filter((suit) => known.every((each) => each === suit));
  if (COLOURS.some((colour) => known.every((suit) => colour.includes(suit)) && lacking(colour) <= unknown)) possible.push("colour");
  if (COLOURS.filter((colour) => lacking(colour) === 2).length <= unknown) possible.push("mixed");
  return possible;
}

/** @type {(cards: Card[]) => string[]} */
const ranksOf = (cards) => cards.map((card) => card[0]).sort((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b));

/** @type {(cards: Card[]) => number} */
const mostOfAKind = (cards) => Math.max(...cards.map((card) => cards.filter((other) => other[0] === card[0]).length));

/** @param {Card[]} cards */
function isStraight(cards) {
  const ranks = ranksOf(cards).join("");
  return ACE_LOW.includes(ranks) || ACE_HIGH.includes(ranks.replace(/^A(.*)/, "$1A"));
}
