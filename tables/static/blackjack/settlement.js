// What each wager wins or loses, read off the felt. Nothing here remembers anything.

/** @import { Felt, Hand, Wager } from "./felt.js" */
/** @import { Fraction } from "./money.js" */
/** @import { Line } from "./pay_tables.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Bet } from "./spots.js" */

import { count } from "./cards.js";
import * as claims from "./claims.js";
import { riding, stakeOf, wagerOn } from "./felt.js";
import { formatAmount, formatExact } from "./money.js";
import { kindOf } from "./spots.js";

/** @typedef {{reason: string, net: bigint, exact?: Fraction, line?: string}} Result `exact` is the net before any rounding to chips, and `line` the house's name for the line that paid. */
/** @typedef {Result & {seat: number, spot: string, kind: string, hand: number | null, stake: bigint, free?: bigint}} Payout `free` is what the house staked beside `stake`. */

const ADJUSTMENTS = ["as-paid", "paid-before-void", "mispay"]; // money that the rules did not move
const LOSSES = ["bust", "lower", "dealer-blackjack", "dealer-wins-tie"];

/** @type {(reason: string, net: bigint) => Result} */
const result = (reason, net) => ({ reason, net });

/** @type {(payout: Payout) => boolean} */
export const isByTheRules = ({ kind, reason }) => !ADJUSTMENTS.includes(kind) && reason !== "void";

/** What tells a payout from the others of its round, whatever its result. @type {(payout: Payout) => string} */
export const wagerOf = ({ seat, spot, hand, stake, free = 0n }) => [seat, spot, hand, stake + free > 0n].join();

/** A payout as the API gives it. @param {Payout} payout @param {number} decimals */
export function asData({ seat, spot, kind, hand, stake, reason, net, exact, line, free }, decimals) {
  const hasLost = net < 0n || (free && LOSSES.includes(reason));
  return {
    seat,
    spot,
    kind,
    hand,
    stake: formatAmount(stake, decimals),
    outcome: reason === "void" ? "void" : net > 0n ? "win" : hasLost ? "lose" : "push",
    reason,
    net: formatAmount(net, decimals),
    exact: formatExact(exact ?? [net, 1n], decimals),
    ...(line ? { line } : {}),
    ...(free ? { free: formatAmount(free, decimals) } : {}),
  };
}

/** @type {(felt: Felt) => Payout[]} */
export const decided = (felt) => [...felt.sideBets.map((bet) => sideBet(felt, bet)), ...payouts(felt)].filter((line) => line !== null);

/** Whether no money hangs on another card. Some may still hang on a suit. @param {Felt} felt */
export function allDecided(felt) {
  const inPlay = (/** @type {Bet[]} */ bets) => bets.filter(({ seat }) => !felt.isVoid(seat));
  return (
    inPlay(felt.sideBets).every((bet) => claims.sideBet(felt, bet)?.reading.needsDealer === false) &&
    inPlay(felt.insurance).every((bet) => insurance(felt, bet)) &&
    felt.hands.every((hand, index) => hand.standing === "bonus" || hand.wagers.every((wager) => resultOf(felt, index, wager)))
  );
}

/** A payout for every wager, or null for one that is not decided. @param {Felt} felt @returns {(Payout | null)[]} */
function payouts(felt) {
  const ofHands = felt.hands.flatMap((hand, index) => [
    ...lastingBonuses(felt, index),
    ...hand.wagers.map((wager) => {
      const found = resultOf(felt, index, wager);
      const kind = wager.evenMoney ? "even-money" : kindOf(wager.spot);
      return found && { seat: hand.seat, spot: wager.spot, kind, hand: felt.handNumber(index), stake: stakeOf(wager), free: wager.free, ...found };
    }),
  ]);
  return [...felt.insurance.map((bet) => ofSeat(felt, bet, "insurance", insurance(felt, bet))), ...ofHands];
}

/** Insurance and side bets belong to the seat, not to a hand. @param {Felt} felt @param {Bet} bet @param {string} kind @param {Result | null} found @returns {Payout | null} */
function ofSeat(felt, { seat, spot, amount }, kind, found) {
  const due = felt.isVoid(seat) ? result("void", 0n) : found;
  return due && { seat, spot, kind, hand: null, stake: amount, ...due };
}

/** @param {Felt} felt @param {Bet} bet @returns {Payout | null} */
function sideBet(felt, bet) {
  const line = !felt.isVoid(bet.seat) && claims.sideBet(felt, bet)?.reading.line;
  return ofSeat(felt, bet, kindOf(bet.spot), line ? byLine(line, bet.amount, felt.rules) : null);
}

/** What a bonus that plays on pays each of a hand's bets. It has no stake of its own. @param {Felt} felt @param {number} index @returns {Payout[]} */
function lastingBonuses(felt, index) {
  const hand = felt.hands[index];
  const line = claims.lastingBonus(felt, hand)?.reading.line;
  if (!line) return [];
  return hand.wagers.map(({ spot, bet }) => {
    const due = hand.standing === "void" ? result("void", 0n) : byLine(line, bet, felt.rules);
    return { seat: hand.seat, spot, kind: "bonus", hand: felt.handNumber(index), stake: 0n, ...due };
  });
}

/** @param {Line} line @param {bigint} stake @param {Rules} rules @returns {Result} */
function byLine({ name, pays, built_in }, stake, rules) {
  return built_in ? atOdds(name, stake, pays, rules) : { ...atOdds("pay-table", stake, pays, rules), line: name };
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
  if (hand.standing === "bonus") {
    const { line } = claims.endingBonus(felt, hand).reading;
    return line && byLine(line, riding(wager), felt.rules);
  }
  if (hand.standing === "rescued") return result("rescue", -wager.bet);
  if (hand.standing === "surrendered") return surrendered(felt, wager);
  if (felt.dealerBlackjack) return againstBlackjack(felt, index, wager);
  if (hand.standing === "bust") {
    const mayBeSpared = felt.dealerBlackjack === null && taken(felt, index, wager) < stake;
    return mayBeSpared ? null : result("bust", -stake);
  }
  return felt.stage === "over" ? showdown(felt, hand, wager) : null;
}

/** @param {Felt} felt @param {Wager} wager @returns {Result | null} */
function natural({ stage, dealerBlackjack, rules }, { bet, evenMoney }) {
  if (evenMoney) return result("even-money", bet);
  if (rules.blackjack_always_wins ? ["deal", "insurance"].includes(stage) : dealerBlackjack === null) return null;
  if (dealerBlackjack && !rules.blackjack_always_wins) return result("both-blackjack", 0n);
  return atOdds("blackjack", bet, rules.blackjack_pays, rules);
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

/** @param {Felt} felt @param {Hand} hand @param {Wager} wager @returns {Result} */
function showdown(felt, { total }, wager) {
  const [dealer, stake] = [count(felt.dealer).total, stakeOf(wager)];
  if (dealer === 22 && felt.rules.dealer_22_pushes) return result("dealer-22", 0n);
  if (dealer > 21) return result("dealer-bust", riding(wager));
  if (total > dealer) return result("higher", riding(wager));
  if (total < dealer) return result("lower", -stake);
  return felt.rules.dealer_wins_ties.includes(dealer) ? result("dealer-wins-tie", -stake) : result("tie", 0n);
}

/** @param {Fraction} amount Above 0, or else whole chips. @param {Rules} rules @returns {bigint} */
function inChips([over, under], { smallest_chip: chip, rounding }) {
  const unit = under * chip;
  return (over / unit + BigInt(rounding === "up" && over % unit > 0n)) * chip;
}
