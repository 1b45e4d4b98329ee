// What a round needs next, and how to say that to the dealer.

/** @import { Act } from "./entries.js" */
/** @import { Felt } from "./felt.js" */
/** @import { Round } from "./round.js" */
/** @import { Wanted } from "./suits.js" */

import { count } from "./cards.js";
import { offered } from "./choices.js";
import { TURNING } from "./felt.js";
import { Phrase } from "./refusals.js";
import { wanted } from "./suits.js";

/**
 * @typedef {object} Next
 * @property {string} expects
 * @property {Phrase} prompt
 * @property {number | null} seat Null where the next card is the dealer's.
 * @property {number | null} hand
 * @property {Act[]} actions
 * @property {string[]} ranks
 * @property {boolean} faceDown
 * @property {Wanted | null} suit Beside whatever else is expected.
 */

/** @param {Round} round @returns {Next} */
export function nextOf(round) {
  const { felt } = round;
  const [index, suit] = [handInTurn(round), wanted(felt)[0] ?? null];
  const asked = ["insurance", "peek", "decision"].includes(felt.stage) ? felt.stage : "card";
  return {
    expects: !["suit", "over"].includes(felt.stage) ? asked : suit ? "suit" : "bets",
    prompt: suit ? suitPrompt(felt, suit) : index === null ? tablePrompt(round) : seatPrompt(felt, index),
    seat: index === null ? null : felt.hands[index].seat,
    hand: index === null ? null : felt.handNumber(index),
    actions: offered(felt),
    ranks: ranks(round),
    faceDown: round.wantsHoleCard,
    suit,
  };
}

/** @param {Round} round @returns {string[]} */
function ranks(round) {
  const { ranks } = round.rules;
  if (TURNING.includes(round.felt.stage)) return ranks.filter((rank) => !round.misplaced(rank));
  // At every other stage one rank is as good as another.
  return round.misplaced(ranks[0]) ? [] : round.shoe.held ? [round.shoe.held] : ranks;
}

/** @param {Round} round @returns {number | null} */
function handInTurn({ felt, deal }) {
  if (felt.stage === "deal") return deal[0] < 0 ? null : deal[0];
  return ["decision", "draw", "suit"].includes(felt.stage) ? felt.turn : null;
}

/** @param {Round} round @returns {Phrase} */
function tablePrompt(round) {
  const { felt } = round;
  if (felt.stage === "over" && round.isVoid) return new Phrase("The round is void");
  if (felt.stage === "over" && round.closing) return new Phrase("Closed as paid");
  if (round.wantsHoleCard) return new Phrase("Hole card, face down");
  if (felt.stage === "deal") return new Phrase("Dealer's up card");
  if (felt.stage === "insurance") return new Phrase("Offer insurance");
  if (felt.stage === "peek") return new Phrase("Check the hole card");
  if (felt.stage === "reveal") return new Phrase("Turn the hole card");
  return felt.wantsEarlyCard ? new Phrase("Dealer's second card") : dealerPrompt(felt);
}

/** @param {Felt} felt @param {Wanted} suit @returns {Phrase} */
function suitPrompt(felt, { seat, rank, hand }) {
  const values = { seat, hand, rank: rank.replace("T", "10") };
  if (!seat) return new Phrase("Which suit is the dealer's {rank}?", values);
  if (felt.handsOf(seat).length > 1) return new Phrase("Which suit is the {rank} on seat {seat}, hand {hand}?", values);
  return new Phrase("Which suit is the {rank} on seat {seat}?", values);
}

/** @param {Felt} felt @param {number} index @returns {Phrase} */
function seatPrompt(felt, index) {
  const { seat, total, split, soft } = felt.hands[index];
  const values = { seat, hand: felt.handNumber(index), total };
  if (felt.stage !== "decision") return split ? new Phrase("Card to seat {seat}, hand {hand}", values) : new Phrase("Card to seat {seat}", values);
  if (split && soft) return new Phrase("Seat {seat}, hand {hand} has soft {total}", values);
  if (split) return new Phrase("Seat {seat}, hand {hand} has {total}", values);
  return soft ? new Phrase("Seat {seat} has soft {total}", values) : new Phrase("Seat {seat} has {total}", values);
}

/** @param {Felt} felt @returns {Phrase} */
function dealerPrompt(felt) {
  const { total, soft } = count(felt.dealer);
  if (felt.stage === "dealer") {
    return soft && felt.dealer.length > 1 ? new Phrase("Draw on soft {total}", { total }) : new Phrase("Draw on {total}", { total });
  }
  if (felt.dealerBlackjack) return new Phrase("Dealer has blackjack");
  if (total === 22 && felt.rules.dealer_22_pushes) return new Phrase("Dealer has 22: standing hands push");
  if (total > 21) return new Phrase("Dealer busts with {total}", { total });
  return total >= 17 ? new Phrase("Stand on {total}", { total }) : new Phrase("No hand is left: do not draw");
}
