// A rule set, read from the one spelling that the server gives. The server has checked it.
//
// This folder is the tablet's copy of `tables/blackjack`, file for file. It only forecasts, and a
// test holds it to the Python engine step by step. It has no page, clock or chance.

/** @import { Fraction } from "./money.js" */

import { parseAmount } from "./money.js";
import { Malformed } from "./refusals.js";
import { LINES } from "./side_bets.js";
import { BETTORS, SIDES, TIP } from "./spots.js";

export const ENGINE_VERSION = 2;
export const SEATS = 7;
export const RULE_NAMES = [
  ...["decks", "hole_card", "peek", "dealer_hits_soft_17", "blackjack_pays", "dealer_wins_ties"],
  ...["insurance", "even_money", "double_on", "double_ace_as_one", "double_for_less", "double_after_split"],
  ...["split_by", "split_deal", "max_hands", "resplit_aces", "hit_split_aces", "split_21_pushes_blackjack"],
  ...["triple_seven_wins", "surrender", "dealer_blackjack_takes", "smallest_chip", "rounding", "reshuffle_after"],
  ...["bettors_per_seat", "tip_bets", "side_bets", "pairs_pays", "poker_pays", "over_under_pays"],
  ...["hit_soft_21", "double_split_ten_ace", "second_card_after_insurance"],
];

/** @typedef {Map<string, Fraction>} PayTable The best line first. */
/**
 * Each rule under its own name, and what is worked out from them.
 * @typedef {Record<string, any> & {
 *   blackjack_pays: Fraction, reshuffle_after: Fraction, smallest_chip: bigint,
 *   decimals: number, spots: string[], payTables: Record<string, PayTable>,
 * }} Rules
 */

/** @param {string} text @returns {Fraction} */
function ratio(text) {
  const [over, under] = text.split(/[:/]/);
  return [BigInt(over), BigInt(under)];
}

/** @param {Record<string, any>} data @param {number} decimals @returns {Rules} */
export function parseRules(data, decimals) {
  const differing = [...Object.keys(data), ...RULE_NAMES].find((name) => !(name in data && RULE_NAMES.includes(name)));
  if (differing) throw new Malformed(`Only one of the two engines has the rule ${differing}.`);
  /** @type {(game: string) => PayTable} */
  const payTable = (game) => new Map(LINES[game].map((line) => [line, ratio(data[`${game.replace("-", "_")}_pays`][line])]));
  const sides = Object.keys(SIDES).filter((spot) => data.side_bets.includes(SIDES[spot]));
  return {
    ...data,
    blackjack_pays: ratio(data.blackjack_pays),
    reshuffle_after: ratio(data.reshuffle_after),
    smallest_chip: parseAmount(data.smallest_chip, decimals),
    decimals,
    spots: [...BETTORS.slice(0, data.bettors_per_seat), ...(data.tip_bets ? [TIP] : []), ...sides],
    payTables: Object.fromEntries(Object.entries(SIDES).map(([spot, game]) => [spot, payTable(game)])),
  };
}
