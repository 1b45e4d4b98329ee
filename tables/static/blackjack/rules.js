// A rule set, read from the one spelling that the server gives. The server has checked it.
//
// This folder is the tablet's copy of `tables/blackjack`, file for file. It only forecasts, and a
// test holds it to the Python engine step by step. It has no page, clock or chance.

/** @import { Fraction } from "./money.js" */
/** @import { Line, PayTable } from "./pay_tables.js" */
/** @import { SideBet } from "./side_bets.js" */

import { RANKS } from "./cards.js";
import { parseAmount } from "./money.js";
import { bestFirst } from "./pay_tables.js";
import { Malformed } from "./refusals.js";
import { BUILT_IN } from "./side_bets.js";
import { BETTORS, TIP } from "./spots.js";

export const ENGINE_VERSION = 2;
export const SEATS = 12;
export const RULE_NAMES = [
  ...["decks", "hole_card", "peek", "dealer_hits_soft_17", "blackjack_pays", "dealer_wins_ties"],
  ...["insurance", "even_money", "double_on", "double_ace_as_one", "double_for_less", "double_after_split"],
  ...["split_by", "split_deal", "max_hands", "resplit_aces", "hit_split_aces", "split_21_pushes_blackjack"],
  ...["triple_seven_wins", "surrender", "dealer_blackjack_takes", "smallest_chip", "rounding", "reshuffle_after"],
  ...["bettors_per_seat", "tip_bets", "side_bets", "pairs_pays", "poker_pays", "over_under_pays"],
  ...["hit_soft_21", "double_split_ten_ace", "second_card_after_insurance"],
  ...["removed_ranks", "double_cards", "must_hit_to", "surrender_against", "rescue", "dealer_22_pushes"],
  ...["blackjack_always_wins", "free_doubles", "free_splits", "bonuses", "own_side_bets"],
];
/** @type {Line} */
const TRIPLE_SEVEN = { name: "triple-seven", pays: [1n, 1n], ranks: "7 7 7", total: [21], split: false, built_in: true };

/**
 * Each rule under its own name, and what is worked out from them.
 * @typedef {Record<string, any> & {
 *   blackjack_pays: Fraction, reshuffle_after: Fraction, smallest_chip: bigint,
 *   decimals: number, spots: string[], ranks: string[], sides: Record<string, SideBet>,
 *   bonuses: Line[], endingBonuses: PayTable, lastingBonuses: PayTable, hasBonuses: boolean,
 * }} Rules
 */

/** @param {string} text @returns {Fraction} */
function ratio(text) {
  const [over, under] = text.split(/[:/]/);
  return [BigInt(over), BigInt(under)];
}

/** @type {(lines: any[]) => Line[]} */
const linesOf = (lines) => lines.map((line) => ({ ...line, pays: ratio(line.pays) }));

/** The side bets that are on offer, each with its best line first. @param {Record<string, any>} data @returns {SideBet[]} */
function sideBets(data) {
  const builtIn = data.side_bets.flatMap((/** @type {string} */ game) => {
    const pays = data[`${game.replace("-", "_")}_pays`];
    return BUILT_IN[game].map((bet) => ({ ...bet, lines: bet.lines.map((line) => ({ ...line, pays: ratio(pays[line.name]), built_in: true })) }));
  });
  const own = Object.entries(data.own_side_bets).map(([spot, { cards, lines }]) => ({ spot, cards, lines: bestFirst(linesOf(lines)) }));
  return [...builtIn, ...own];
}

/** @param {Record<string, any>} data @param {number} decimals @returns {Rules} */
export function parseRules(data, decimals) {
  const differing = [...Object.keys(data), ...RULE_NAMES].find((name) => !(name in data && RULE_NAMES.includes(name)));
  if (differing) throw new Malformed(`Only one of the two engines has the rule ${differing}.`);
  const [sides, bonuses] = [sideBets(data), linesOf(data.bonuses)];
  return {
    ...data,
    blackjack_pays: ratio(data.blackjack_pays),
    reshuffle_after: ratio(data.reshuffle_after),
    smallest_chip: parseAmount(data.smallest_chip, decimals),
    decimals,
    spots: [...BETTORS.slice(0, data.bettors_per_seat), ...(data.tip_bets ? [TIP] : []), ...sides.map(({ spot }) => spot)],
    ranks: RANKS.filter((rank) => !data.removed_ranks.includes(rank)),
    sides: Object.fromEntries(sides.map((bet) => [bet.spot, bet])),
    bonuses,
    endingBonuses: bestFirst([...bonuses.filter((line) => !line.plays_on), ...(data.triple_seven_wins ? [TRIPLE_SEVEN] : [])]),
    lastingBonuses: bestFirst(bonuses.filter((line) => line.plays_on)),
    hasBonuses: bonuses.length > 0 || data.triple_seven_wins,
  };
}
