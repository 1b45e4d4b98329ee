// Asking for a suit, only where a side bet's payout hangs on it.

/** @import { Card } from "./cards.js" */
/** @import { Act } from "./entries.js" */
/** @import { Felt } from "./felt.js" */

import { Refusal } from "./refusals.js";
import { sideBet } from "./settlement.js";

/** @typedef {{seat: number | null, rank: string}} Wanted With no seat, it is the dealer's up card. */

/** The cards whose suits are needed. Ask for the first, since its answer may make others needless. @param {Felt} felt @returns {Wanted[]} */
export function wanted(felt) {
  return felt.sideBets
    .filter((bet) => !sideBet(felt, bet))
    .flatMap((bet) =>
      felt.cardsFor(bet).flatMap((card, place) => (card[1] ? [] : { seat: bet.spot === "poker" && place === 0 ? null : bet.seat, rank: card })),
    );
}

/** @param {Felt} felt @param {Act} action @returns {Refusal | null} */
export function objection(felt, action) {
  if (wanted(felt).some(({ seat, rank }) => seat === (action.seat ?? null) && rank === action.card?.[0])) return null;
  return new Refusal("no-suit-needed", "No side bet needs the suit of that card.");
}

/** @param {Felt} felt @param {number | undefined} seat @param {Card} card */
export function name(felt, seat, card) {
  if (!seat) {
    felt.dealer = suited(felt.dealer, card);
    return;
  }
  felt.firstCards = { ...felt.firstCards, [seat]: suited(felt.firstCards[seat], card) };
  const index = felt.hands.findIndex((hand) => hand.seat === seat && hand.cards.slice(0, hand.split ? 1 : 2).includes(card[0]));
  if (index >= 0) felt.hands[index] = { ...felt.hands[index], cards: suited(felt.hands[index].cards, card) };
}

/** @type {(cards: Card[], card: Card) => Card[]} */
const suited = (cards, card) => cards.map((each, place) => (place === cards.indexOf(card[0]) ? card : each));
