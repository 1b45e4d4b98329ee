// The order of play after the deal: each function moves the felt on until it needs an entry.

/** @import { Card } from "./cards.js" */
/** @import { Act } from "./entries.js" */
/** @import { Felt, Standing, Wager } from "./felt.js" */

import { count, FACE_DOWN, isBlackjack, points } from "./cards.js";
import { fullInsurance, offered } from "./choices.js";
import { changing, holding, wagerOn } from "./felt.js";
import { allDecided } from "./settlement.js";
import { BEHIND, MAIN, TIP } from "./spots.js";
import * as suits from "./suits.js";

/** @type {Record<number, string | undefined>} */
const PEEK_NAMES = { 1: "ace", 10: "ten" };

/** @param {Felt} felt */
export function afterDeal(felt) {
  const [up] = felt.dealer;
  felt.firstCards = Object.fromEntries(felt.sideBets.map(({ seat }) => [seat, felt.handsOf(seat)[0].cards]));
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
      return close(felt, "surrendered");
    case "double":
      return double(felt, action.amount);
    case "split":
      return split(felt);
    case "decline":
      return decline(felt, action.spot ?? MAIN);
    case "suit":
      return action.card && suits.name(felt, action.seat, action.card);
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
  felt.hands[index] = holding(hand, [...hand.cards, card], felt.rules);
}

/** @param {Felt} felt */
export function nextHand(felt) {
  const { hands, rules } = felt;
  felt.raised = null;
  for (const [index, hand] of hands.entries()) {
    if (hand.standing !== "open") continue;
    [felt.turn, felt.stage] = [index, "decision"];
    if (!hand.split) return;
    const last = rules.split_deal === "at-once" ? hands.length - 1 : index;
    const owed = hands.findIndex(({ cards, standing }, place) => place >= index && place <= last && cards.length === 1 && standing === "open");
    if (owed >= 0) {
      [felt.turn, felt.stage] = [owed, "draw"];
      return;
    }
    if (offered(felt).length > 1) return;
    hands[index] = { ...hand, standing: "stood" };
  }
  dealersTurn(felt);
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
  felt.stage = draws && anyStood(felt) ? "dealer" : "over";
}

/** @param {Felt} felt @param {Standing} standing */
function close(felt, standing) {
  felt.hands[felt.turn] = { ...felt.hands[felt.turn], standing };
  nextHand(felt);
}

/** Those behind follow in full, until they decline. A tip rides as it is. @param {Felt} felt @param {bigint | undefined} amount */
function double(felt, amount) {
  const hand = felt.hands[felt.turn];
  /** @type {(wager: Wager) => bigint} */
  const added = ({ spot, bet }) => (spot === MAIN ? amount || bet : BEHIND.includes(spot) ? bet : 0n);
  const wagers = hand.wagers.map((wager) => ({ ...wager, double: added(wager) }));
  felt.hands[felt.turn] = holding({ ...hand, wagers, doubled: true }, hand.cards, felt.rules);
  [felt.stage, felt.raised] = ["draw", "double"];
}

/** @param {Felt} felt */
function split(felt) {
  const hand = { ...felt.hands[felt.turn], split: true };
  const [first, second] = hand.cards.map((card) => holding(hand, [card], felt.rules));
  felt.hands.splice(felt.turn, 1, first, changing(second, TIP, null));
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
  if (felt.cardsBeforePlayers > 1 && !allDecided(felt)) {
    felt.stage = "dealer";
  } else if (!hole || !felt.rules.peek.includes(PEEK_NAMES[points(up)]) || allDecided(felt)) {
    nextHand(felt);
  } else if (hole === FACE_DOWN) {
    felt.stage = "peek";
  } else if (isBlackjack(up, hole)) {
    dealerTakes(felt, hole);
  } else {
    felt.dealerBlackjack = false;
    nextHand(felt);
  }
}

/** @param {Felt} felt */
function dealersTurn(felt) {
  if (!anyStood(felt) && allDecided(felt)) felt.stage = "over";
  else if (felt.dealer.length > 1) drawOrStand(felt);
  else if (!felt.hole) felt.stage = "dealer";
  else if (felt.hole === FACE_DOWN) felt.stage = "reveal";
  else dealerTakes(felt, felt.hole);
}

/** @type {(felt: Felt) => boolean} */
const anyStood = (felt) => felt.hands.some((hand) => hand.standing === "stood");
