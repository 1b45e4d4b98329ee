// What each wager wins or loses, read off the felt. Nothing here remembers anything.

/** @import { Felt, Hand, Wager } from "./felt.js" */
/** @import { Fraction } from "./money.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Bet } from "./spots.js" */

import { count } from "./cards.js";
import { stakeOf, wagerOn } from "./felt.js";
import { formatAmount, formatExact } from "./money.js";
import { knownLine, NO_LINE } from "./side_bets.js";
import { kindOf } from "./spots.js";

/** @typedef {{reason: string, net: bigint, exact?: Fraction}} Result `exact` is the net before any rounding to chips. */
/** @typedef {Result & {seat: number, spot: string, kind: string, hand: number | null, stake: bigint}} Payout */

const ADJUSTMENTS = ["as-paid", "paid-before-void", "mispay"]; // money that the rules did not move

/** @type {(reason: string, net: bigint) => Result} */
const result = (reason, net) => ({ reason, net });

/** @type {(payout: Payout) => boolean} */
export const isByTheRules = ({ kind, reason }) => !ADJUSTMENTS.includes(kind) && reason !== "void";

/** A payout as the API gives it. @param {Payout} payout @param {number} decimals */
export function asData({ seat, spot, kind, hand, stake, reason, net, exact }, decimals) {
  return {
    seat,
    spot,
    kind,
    hand,
    stake: formatAmount(stake, decimals),
    outcome: reason === "void" ? "void" : net > 0n ? "win" : net < 0n ? "lose" : "push",
    reason,
    net: formatAmount(net, decimals),
    exact: formatExact(exact ?? [net, 1n], decimals),
  };
}

/** @type {(felt: Felt) => Payout[]} */
export const decided = (felt) => [...felt.sideBets.map((bet) => sideBet(felt, bet)), ...payouts(felt)].filter((line) => line !== null);

/** Whether no money hangs on another card. @type {(felt: Felt) => boolean} */
export const allDecided = (felt) => payouts(felt).every(Boolean);

/** A payout for every wager, or null for one that still hangs on a card. @param {Felt} felt @returns {(Payout | null)[]} */
function payouts(felt) {
  const ofHands = felt.hands.flatMap((hand, index) =>
    hand.wagers.map((wager) => {
      const found = resultOf(felt, index, wager);
      const kind = wager.evenMoney ? "even-money" : kindOf(wager.spot);
      return found && { seat: hand.seat, spot: wager.spot, kind, hand: felt.handNumber(index), stake: stakeOf(wager), ...found };
    }),
  );
  return [...felt.insurance.map((bet) => ofSeat(felt, bet, "insurance", insurance(felt, bet))), ...ofHands];
}

/** Insurance and side bets belong to the seat, not to a hand. @param {Felt} felt @param {Bet} bet @param {string} kind @param {Result | null} found @returns {Payout | null} */
function ofSeat(felt, { seat, spot, amount }, kind, found) {
  const due = felt.handsOf(seat)[0].standing === "void" ? result("void", 0n) : found;
  return due && { seat, spot, kind, hand: null, stake: amount, ...due };
}

/** @param {Felt} felt @param {Bet} bet @returns {Payout | null} */
export function sideBet(felt, bet) {
  const [pays, cards] = [felt.rules.payTables[bet.spot], felt.cardsFor(bet)];
  const line = cards.length ? knownLine(bet.spot, cards, pays) : null;
  if (line === null) return ofSeat(felt, bet, bet.spot, null);
  const odds = pays.get(line);
  return ofSeat(felt, bet, bet.spot, odds ? atOdds(line, bet.amount, odds, felt.rules) : result(NO_LINE, -bet.amount));
}

/** @param {Felt} felt @param {Bet} bet @returns {Result | null} */
function insurance({ dealerBlackjack }, { amount }) {
  if (dealerBlackjack === null) return null;
  return dealerBlackjack ? result("dealer-blackjack", 2n * amount) : result("no-dealer-blackjack", -amount);
}

/** @param {Felt} felt @param {number} index @param {Wager} wager @returns {Result | null} */
function resultOf(felt, index, wager) {
  const [hand, stake] = [felt.hands[index], stakeOf(wager)];
  if (hand.standing === "void") return result("void", 0n);
  if (hand.standing === "natural") return natural(felt, wager);
  if (hand.standing === "triple-seven") return result("triple-seven", stake);
  if (hand.standing === "surrendered") return surrendered(felt, wager);
  if (felt.dealerBlackjack) return againstBlackjack(felt, index, wager);
  if (hand.standing === "bust") {
    const mayBeSpared = felt.dealerBlackjack === null && taken(felt, index, wager) < stake;
    return mayBeSpared ? null : result("bust", -stake);
  }
  return felt.stage === "over" ? showdown(felt, hand, stake) : null;
}

/** @param {Felt} felt @param {Wager} wager @returns {Result | null} */
function natural({ dealerBlackjack, rules }, { bet, evenMoney }) {
  if (evenMoney) return result("even-money", bet);
  if (dealerBlackjack === null) return null;
  return dealerBlackjack ? result("both-blackjack", 0n) : atOdds("blackjack", bet, rules.blackjack_pays, rules);
}

/** @param {string} reason @param {bigint} stake @param {Fraction} odds @param {Rules} rules @returns {Result} */
function atOdds(reason, stake, [over, under], rules) {
  /** @type {Fraction} */
  const exact = [stake * over, under];
  return { reason, net: inChips(exact, rules), exact };
}

/** @param {Felt} felt @param {Wager} wager @returns {Result | null} */
function surrendered({ dealerBlackjack, rules }, { bet }) {
  if (rules.surrender === "late") {
    if (dealerBlackjack === null) return null;
    if (dealerBlackjack) return result("dealer-blackjack", -bet);
  }
  return { reason: "surrender", net: inChips([bet, 2n], rules) - bet, exact: [-bet, 2n] };
}

/** @param {Felt} felt @param {number} index @param {Wager} wager @returns {Result} */
function againstBlackjack(felt, index, wager) {
  const hand = felt.hands[index];
  if (felt.rules.split_21_pushes_blackjack && hand.total === 21 && hand.cards.length === 2) return result("split-21", 0n);
  const lost = taken(felt, index, wager);
  if (lost < stakeOf(wager)) return result("original-bet-only", -lost);
  return result(hand.standing === "bust" ? "bust" : "dealer-blackjack", -lost);
}

/**
 * How much of this stake a dealer's blackjack takes. Where only the original bet is lost, one hand
 * has to bear it. Under `original` that is the first bust hand, if there is one.
 * @param {Felt} felt @param {number} index @param {Wager} wager @returns {bigint}
 */
function taken({ rules, hands }, index, wager) {
  const [takes, hand] = [rules.dealer_blackjack_takes, hands[index]];
  if (takes === "all" || (takes === "busted-plus-one" && hand.standing === "bust")) return stakeOf(wager);
  const own = [...hands.keys()].filter((place) => hands[place].seat === hand.seat && wagerOn(hands[place], wager.spot));
  const first = (/** @type {boolean} */ isBust) => own.find((place) => (hands[place].standing === "bust") === isBust);
  const bearer = takes === "original" ? (first(true) ?? own[0]) : first(false);
  return index === bearer ? wager.bet : 0n;
}

/** @param {Felt} felt @param {Hand} hand @param {bigint} stake @returns {Result} */
function showdown(felt, { total }, stake) {
  const dealer = count(felt.dealer).total;
  if (dealer > 21) return result("dealer-bust", stake);
  if (total > dealer) return result("higher", stake);
  if (total < dealer) return result("lower", -stake);
  return felt.rules.dealer_wins_ties.includes(dealer) ? result("dealer-wins-tie", -stake) : result("tie", 0n);
}

/** @param {Fraction} amount Above 0. @param {Rules} rules @returns {bigint} */
function inChips([over, under], { smallest_chip: chip, rounding }) {
  const unit = under * chip;
  return ((rounding === "up" ? over + unit - 1n : over) / unit) * chip;
}
