// The order of play after the deal: each function moves the felt on until it needs an entry.

/** @import { Card } from "./cards.js" */
/** @import { Act } from "./entries.js" */
/** @import { Felt, Standing, Wager } from "./felt.js" */

import { count, FACE_DOWN, isBlackjack, points } from "./cards.js";
import { fullInsurance, isFree, offered } from "./choices.js";
import { lookAt } from "./claims.js";
import { changing, holding, wagerOn } from "./felt.js";
import { allDecided } from "./settlement.js";
import { MAIN, TIP } from "./spots.js";
import * as suits from "./suits.js";

/** @type {Record<number, string | undefined>} */
const PEEK_NAMES = { 1: "ace", 10: "ten" };

/** @param {Felt} felt */
export function afterDeal(felt) {
  const [up] = felt.dealer;
  if (!PEEK_NAMES[points(up)]) felt.dealerBlackjack = false;
  if (up[0] === "A" && felt.rules.insurance !== "none") felt.stage = "insurance";
  else peek(felt);
}

/** Carry out an action that `choices` allows. @param {Felt} felt @param {Act} action */
export function act(felt, action) {
  switch (action.name) {
    case "hit":
      felt.stage = "draw";
      return;
    case "stand":
      return close(felt, "stood");
    case "surrender":
      return close(felt, felt.hands[felt.turn].doubledOn ? "rescued" : "surrendered");
    case "double":
      return double(felt, action.amount);
    case "split":
      return split(felt);
    case "decline":
      return decline(felt, action.spot ?? MAIN);
    case "suit":
      if (action.card) suits.name(felt, action.seat, action.card);
      return afterSuit(felt);
    case "insure":
    case "even-money":
      return protect(felt, action);
    case "close-insurance":
      return peek(felt);
    case "no-blackjack":
      felt.dealerBlackjack = false;
      return nextHand(felt);
  }
}

/** @param {Felt} felt @param {number} index @param {Card} card */
export function give(felt, index, card) {
  const hand = felt.hands[index];
  felt.hands[index] = holding(hand, [...hand.cards, card], felt.rules, [...hand.numbers, felt.cardsOf(hand.seat).length]);
}

/** @param {Felt} felt */
export function nextHand(felt) {
  felt.raised = null;
  // A hand that stood by itself, at 21 or after a double, may still have earned a bonus.
  const live = felt.rules.hasBonuses ? ["open", "stood"] : ["open"];
  if (!felt.hands.some((hand, index) => live.includes(hand.standing) && takesItsTurn(felt, index))) dealersTurn(felt);
}

/** Wait for the entry that a hand needs. Returns false if it needs none. @param {Felt} felt @param {number} index */
function takesItsTurn(felt, index) {
  const { hands, rules } = felt;
  const { split, standing } = hands[index];
  const last = rules.split_deal === "at-once" ? hands.length - 1 : index;
  const owed = hands.findIndex((hand, place) => place >= index && place <= last && hand.cards.length === 1 && hand.standing === "open");
  if (split && standing === "open" && owed >= 0) {
    [felt.turn, felt.stage] = [owed, "draw"];
    return true;
  }
  if (rules.hasBonuses && !lookAt(felt, index)) {
    [felt.turn, felt.stage] = [index, "suit"];
    return true;
  }
  if (hands[index].standing !== "open") return false;
  [felt.turn, felt.stage] = [index, "decision"];
  if (!split || offered(felt).some(({ name }) => name !== "stand")) return true;
  hands[index] = { ...hands[index], standing: "stood" };
  return false;
}

/** Move on if play was waiting for the suit, or for a card that no longer matters. @param {Felt} felt */
function afterSuit(felt) {
  if (felt.stage === "suit") nextHand(felt);
  else if (["peek", "reveal", "dealer"].includes(felt.stage) && allDecided(felt)) felt.stage = "over";
}

/** Turn up the dealer's second card, or draw a later one. @param {Felt} felt @param {Card} card */
export function dealerTakes(felt, card) {
  felt.hole = null;
  felt.dealer = [...felt.dealer, card];
  if (felt.dealer.length === 2) felt.dealerBlackjack = isBlackjack(felt.dealer[0], card);
  if (felt.dealer.length <= felt.cardsBeforePlayers && !felt.dealerBlackjack) nextHand(felt);
  else drawOrStand(felt);
}

/** @param {Felt} felt */
function drawOrStand(felt) {
  const { total, soft } = count(felt.dealer);
  const draws = total < 17 || (total === 17 && soft && felt.rules.dealer_hits_soft_17);
  felt.stage = draws && dealerPlays(felt) ? "dealer" : "over";
}

/** @param {Felt} felt @param {Standing} standing */
function close(felt, standing) {
  felt.hands[felt.turn] = { ...felt.hands[felt.turn], standing };
  nextHand(felt);
}

/** Those behind follow in full, until they decline. A tip rides as it is. @param {Felt} felt @param {bigint | undefined} amount */
function double(felt, amount) {
  const [hand, isOnTheHouse] = [felt.hands[felt.turn], isFree(felt, "double")];
  const wagers = hand.wagers.map((wager) => {
    const added = wager.spot === TIP ? 0n : (wager.spot === MAIN && amount) || wager.bet;
    return { ...wager, double: added, free: wager.free + (isOnTheHouse ? added : 0n) };
  });
  felt.hands[felt.turn] = holding({ ...hand, wagers, doubledOn: hand.cards.length }, hand.cards, felt.rules, hand.numbers);
  [felt.stage, felt.raised] = ["draw", "double"];
}

/** The new hand has no tip, and no bonus that the pair has earned. @param {Felt} felt */
function split(felt) {
  const [hand, isOnTheHouse] = [{ ...felt.hands[felt.turn], split: true }, isFree(felt, "split")];
  const wagers = hand.wagers.filter(({ spot }) => spot !== TIP).map((wager) => ({ ...wager, free: isOnTheHouse ? wager.bet : 0n }));
  const both = [hand, { ...hand, wagers, matches: [] }].map((each, place) => holding(each, [hand.cards[place]], felt.rules, [hand.numbers[place]]));
  felt.hands.splice(felt.turn, 1, ...both);
  [felt.stage, felt.raised] = ["draw", "split"];
}

/** @param {Felt} felt @param {string} spot */
function decline(felt, spot) {
  const index = felt.turn + Number(felt.raised === "split");
  const wager = wagerOn(felt.hands[index], spot);
  felt.hands[index] = changing(felt.hands[index], spot, wager && felt.raised === "double" ? { ...wager, double: 0n } : null);
}

/** @param {Felt} felt @param {Act} action */
function protect(felt, { name, seat, spot = MAIN, amount }) {
  const index = felt.hands.findIndex((hand) => hand.seat === seat);
  const hand = felt.hands[index];
  const wager = /** @type {Wager} */ (wagerOn(hand, spot));
  if (name === "insure") felt.insurance = [...felt.insurance, { seat: hand.seat, amount: amount || fullInsurance(wager.bet, felt.rules), spot }];
  else felt.hands[index] = changing(hand, spot, { ...wager, evenMoney: true });
}

/** @param {Felt} felt */
function peek(felt) {
  const [up, hole] = [felt.dealer[0], felt.hole];
  felt.stage = "peek"; // the deal and insurance are over, which may decide a payout
  if (felt.cardsBeforePlayers > 1 && !allDecided(felt)) {
    felt.stage = "dealer";
  } else if (!hole || !felt.rules.peek.includes(PEEK_NAMES[points(up)]) || allDecided(felt)) {
    nextHand(felt);
  } else if (hole === FACE_DOWN) {
    return; // only the dealer can look at it
  } else if (isBlackjack(up, hole)) {
    dealerTakes(felt, hole);
  } else {
    felt.dealerBlackjack = false;
    nextHand(felt);
  }
}

/** @param {Felt} felt */
function dealersTurn(felt) {
  if (!dealerPlays(felt) && allDecided(felt)) felt.stage = "over";
  else if (felt.dealer.length > 1) drawOrStand(felt);
  else if (!felt.hole) felt.stage = "dealer";
  else if (felt.hole === FACE_DOWN) felt.stage = "reveal";
  else dealerTakes(felt, felt.hole);
}

/** Whether a hand or a side bet hangs on the dealer's finished hand. @type {(felt: Felt) => boolean} */
const dealerPlays = (felt) =>
  felt.hands.some((hand) => hand.standing === "stood") ||
  felt.sideBets.some(({ seat, spot }) => felt.rules.sides[spot].cards === "dealer" && !felt.isVoid(seat));
