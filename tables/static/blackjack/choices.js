// Which actions are allowed now. The same checks light the keys and refuse the entries.

/** @import { Act } from "./entries.js" */
/** @import { Felt, Wager } from "./felt.js" */
/** @import { Rules } from "./rules.js" */

import { hardTotal, points, valueOf } from "./cards.js";
import { DECISIONS, PROTECTIONS } from "./entries.js";
import { doublesAs11, isSplitAce, wagerOn } from "./felt.js";
import { Refusal } from "./refusals.js";
import { BEHIND, BETTORS, MAIN } from "./spots.js";
import * as suits from "./suits.js";

/** @typedef {(felt: Felt, action: Act) => Refusal | null} Check */

/** @type {Record<string, string>} */
const STAGES = {
  ...Object.fromEntries(DECISIONS.map((name) => [name, "decision"])),
  insure: "insurance",
  "even-money": "insurance",
  "close-insurance": "insurance",
  "no-blackjack": "peek",
  decline: "draw",
};

/** Why this action is not allowed, or null if it is. @type {Check} */
export function objection(felt, action) {
  if (action.name === "suit") return suits.objection(felt, action);
  if (felt.stage !== STAGES[action.name]) return outOfTurn(felt);
  return CHECKS[action.name]?.(felt, action) ?? null;
}

/** Every action allowed now, each at its full amount. @type {(felt: Felt) => Act[]} */
export const offered = (felt) => candidates(felt).filter((action) => !objection(felt, action));

/** @param {Felt} felt @returns {Act[]} */
function candidates({ stage, hands, turn }) {
  if (stage === "insurance") {
    const choices = hands.flatMap(({ seat, wagers }) => wagers.flatMap(({ spot }) => PROTECTIONS.map((name) => ({ name, seat, spot }))));
    return [...choices, { name: "close-insurance" }];
  }
  if (stage === "draw") return hands[turn].wagers.slice(1).map(({ spot }) => ({ name: "decline", seat: hands[turn].seat, spot }));
  return Object.keys(STAGES).filter((name) => STAGES[name] === stage).map((name) => ({ name }));
}

/** Whether the house stakes this decision for the hand in turn, if it is allowed. @param {Felt} felt @param {string} decision @returns {boolean} */
export function isFree({ rules, hands, turn }, decision) {
  const { cards } = hands[turn];
  if (decision === "split") return rules.free_splits.includes(valueOf(cards[0]));
  return decision === "double" && cards.length === 2 && !hasAce(cards) && rules.free_doubles.includes(hardTotal(cards));
}

/** @type {(cards: string[]) => boolean} */
const hasAce = (cards) => cards.some((card) => card[0] === "A");

/** @type {(bet: bigint, rules: Rules) => bigint} */
export const fullInsurance = (bet, { smallest_chip: chip }) => (bet / (2n * chip)) * chip;

/** @param {Felt} felt @returns {Refusal} */
export function outOfTurn(felt) {
  switch (felt.stage) {
    case "over":
    case "suit":
      if (!suits.wanted(felt).length) return new Refusal("round-over", "The round is over.");
      if (felt.rules.bonuses.length) return new Refusal("suit-needed", "A payout still needs the suit of a card.");
      return new Refusal("suit-needed", "A side bet still needs the suit of a card.");
    case "insurance":
      return new Refusal("insurance-open", "Insurance is open. Close it first.");
    case "peek":
      return new Refusal("peek-needed", "Check the hole card for blackjack first.");
    case "decision":
      return new Refusal("decision-needed", "Seat {seat} has to decide now.", { seat: felt.hands[felt.turn].seat });
    default:
      return new Refusal("card-needed", "A card comes next.");
  }
}

/** @param {bigint} amount @param {Rules} rules @returns {Refusal | null} */
export function notInChips(amount, { smallest_chip: chip }) {
  if (amount > 0n && amount % chip === 0n) return null;
  return new Refusal("not-in-chips", "A stake of {amount} cannot be made of chips of {chip}.", { amount, chip });
}

/** @param {bigint | undefined} amount @param {bigint} full @param {boolean} forLess @param {Rules} rules @returns {Refusal | null} */
function wrongAmount(amount, full, forLess, rules) {
  if (amount === undefined || amount === full) return null;
  if (!forLess) return new Refusal("wrong-amount", "The amount must be {full}.", { full });
  if (amount > full) return new Refusal("wrong-amount", "The amount can be {full} at most.", { full });
  return notInChips(amount, rules);
}

/** @type {Check} */
function hit({ rules, hands, turn }) {
  if (isSplitAce(hands[turn]) && !rules.hit_split_aces) return new Refusal("cannot-hit", "A split ace gets one card only.");
  if (hands[turn].total === 21 && !rules.hit_soft_21) return new Refusal("cannot-hit", "This table allows no hit on 21.");
  if (hands[turn].doubledOn) return new Refusal("cannot-hit", "A doubled hand gets one card only.");
  return null;
}

/** @type {Check} */
function stand(felt, action) {
  const total = felt.rules.must_hit_to;
  const mustHit = felt.hands[felt.turn].total <= total && !hit(felt, action);
  return mustHit ? new Refusal("cannot-stand", "A hand of {total} or less must take a card.", { total }) : null;
}

/** @type {Check} */
function double(felt, action) {
  const [rules, hand, most] = [felt.rules, felt.hands[felt.turn], felt.rules.double_cards];
  if (hand.doubledOn) return new Refusal("cannot-double", "A doubled hand gets one card only.");
  if (hand.cards.length > 2 && most === 2) return new Refusal("cannot-double", "Only a hand of two cards may double.");
  if (most !== "any" && hand.cards.length > most) return new Refusal("cannot-double", "A hand may double on {most} cards at most.", { most });
  if (hand.split && !rules.double_after_split) return new Refusal("cannot-double", "This table allows no double after a split.");
  if (isSplitAce(hand) && !rules.hit_split_aces) return new Refusal("cannot-double", "A split ace gets one card only.");
  if (hand.total === 21) {
    if (!doublesAs11(hand, rules)) return new Refusal("cannot-double", "This table allows no double on {total}.", { total: 21 });
  } else if (rules.double_on !== "any") {
    const total = hardTotal(hand.cards);
    if (hasAce(hand.cards) && !rules.double_ace_as_one) return new Refusal("cannot-double", "This table allows no double with an ace.");
    if (!rules.double_on.includes(total)) return new Refusal("cannot-double", "This table allows no double on {total}.", { total });
  }
  if (action.amount !== undefined && isFree(felt, "double")) return new Refusal("wrong-amount", "The house stakes this double, so it takes no amount.");
  return wrongAmount(action.amount, hand.wagers[0].bet, rules.double_for_less, rules);
}

/** @type {Check} */
function split(felt) {
  const [rules, hand] = [felt.rules, felt.hands[felt.turn]];
  if (hand.cards.length > 2) return new Refusal("cannot-split", "Only a hand of two cards may split.");
  const [first, second] = hand.cards;
  if (points(first) !== points(second)) return new Refusal("cannot-split", "Only a pair may split.");
  if (rules.split_by === "rank" && first[0] !== second[0]) return new Refusal("cannot-split", "This table splits only cards of the same rank.");
  if (rules.max_hands === 1) return new Refusal("cannot-split", "This table allows no split.");
  if (felt.handsOf(hand.seat).length >= rules.max_hands) return new Refusal("cannot-split", "A seat may have {most} hands.", { most: rules.max_hands });
  if (isSplitAce(hand) && !rules.resplit_aces) return new Refusal("cannot-split", "Split aces may not split again.");
  return null;
}

/** @type {Check} */
function surrender({ rules, hands, turn, dealer }) {
  if (hands[turn].doubledOn) return null; // it has a decision only where the rules have a rescue
  if (rules.surrender === "none") return new Refusal("cannot-surrender", "This table has no surrender.");
  if (hands[turn].split || hands[turn].cards.length > 2) return new Refusal("cannot-surrender", "A seat may surrender only its first two cards.");
  const isAgainst = rules.surrender_against === "any" || rules.surrender_against.includes(valueOf(dealer[0]));
  if (!isAgainst) return new Refusal("cannot-surrender", "This table has no surrender against that up card.");
  return null;
}

/** @type {Check} */
function decline(felt, { seat, spot = MAIN }) {
  const { hands, turn, raised } = felt;
  if (raised && hands[turn].seat === seat && BEHIND.includes(spot)) {
    const wager = wagerOn(hands[turn + Number(raised === "split")], spot);
    if (wager && (wager.double || raised === "split")) {
      return isFree(felt, raised) ? new Refusal("cannot-decline", "The house stakes this, so nobody declines it.") : null;
    }
  }
  return new Refusal("cannot-decline", "Only a bet behind may decline a double or a split, before its card.");
}

/** The bettor's wager, if they have yet to choose insurance or even money. @param {Felt} felt @param {Act} action @returns {Wager | Refusal} */
function unprotected(felt, { seat, spot = MAIN }) {
  const [hand] = felt.handsOf(seat);
  if (!hand || hand.standing === "void") return new Refusal("empty-seat", "Seat {seat} has no bet.", { seat });
  const wager = wagerOn(hand, spot);
  if (!wager || !BETTORS.includes(spot)) return new Refusal("no-such-bet", "Seat {seat} has no such bettor.", { seat });
  if (wager.evenMoney) return new Refusal("already-chosen", "Seat {seat} has taken even money.", { seat });
  if (felt.insurance.some((bet) => bet.seat === seat && bet.spot === spot)) return new Refusal("already-chosen", "Seat {seat} is already insured.", { seat });
  return wager;
}

/** @type {Check} */
function insure(felt, action) {
  const wager = unprotected(felt, action);
  if (wager instanceof Refusal) return wager;
  const full = fullInsurance(wager.bet, felt.rules);
  if (!full) return new Refusal("cannot-insure", "A bet of one chip cannot be insured.");
  return wrongAmount(action.amount, full, felt.rules.insurance === "up-to-half", felt.rules);
}

/** @type {Check} */
function evenMoney(felt, action) {
  if (!felt.rules.even_money) return new Refusal("no-even-money", "This table has no even money.");
  const wager = unprotected(felt, action);
  if (wager instanceof Refusal) return wager;
  const { seat } = action;
  return felt.handsOf(seat)[0].standing === "natural" ? null : new Refusal("no-even-money", "Seat {seat} has no blackjack.", { seat });
}

/** @type {Record<string, Check | undefined>} */
const CHECKS = { hit, stand, double, split, surrender, decline, insure, "even-money": evenMoney };
