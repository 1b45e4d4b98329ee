// Asking for a suit, only while a payout hangs on it.
//
// Play waits for a suit that decides whether a hand ends. Otherwise it goes on meanwhile, so that a
// late answer loses no card, but the round does not end without the answer.

/** @import { Card } from "./cards.js" */
/** @import { CardId, Claim } from "./claims.js" */
/** @import { Act } from "./entries.js" */
/** @import { Felt } from "./felt.js" */

import { endingBonus, lastingBonus, sideBet } from "./claims.js";
import { Refusal } from "./refusals.js";

/**
 * @typedef {object} Wanted
 * @property {number | null} seat Null for the dealer.
 * @property {string} rank
 * @property {number | null} hand Its number among the seat's hands, from 1.
 * @property {number} place Among that hand's cards, or the dealer's, from 0.
 */

/** The cards whose suits are needed. Ask for the first: it may settle the rest. @param {Felt} felt @returns {Wanted[]} */
export function wanted(felt) {
  if (felt.isRuled || !(felt.sideBets.length || felt.rules.bonuses.length)) return [];
  return claims(felt).flatMap((claim) =>
    claim?.reading.needsSuit ? claim.shown.cards.flatMap((card, place) => (card[1] ? [] : located(felt, claim.ids[place], card))) : [],
  );
}

/** @param {Felt} felt @param {Act} action @returns {Refusal | null} */
export function objection(felt, { seat, card }) {
  if (card && askedFor(felt, seat, card)) return null;
  return new Refusal("no-suit-needed", "No side bet needs the suit of that card.");
}

/** Give its suit to the first card of this seat and rank whose suit is wanted. @param {Felt} felt @param {number | undefined} seat @param {Card} card */
export function name(felt, seat, card) {
  const asked = askedFor(felt, seat, card);
  if (asked?.hand) {
    const index = felt.hands.findIndex((hand) => hand.seat === seat) + asked.hand - 1;
    felt.hands[index] = { ...felt.hands[index], cards: withCard(felt.hands[index].cards, asked.place, card) };
  } else if (asked) {
    felt.dealer = withCard(felt.dealer, asked.place, card);
  }
}

/** @param {Felt} felt @returns {(Claim | null)[]} */
function claims(felt) {
  return [
    felt.stage === "suit" ? endingBonus(felt, felt.hands[felt.turn]) : null,
    ...felt.sideBets.filter(({ seat }) => !felt.isVoid(seat)).map((bet) => sideBet(felt, bet)),
    ...felt.hands.flatMap((hand) => [hand.standing === "bonus" ? endingBonus(felt, hand) : null, hand.standing === "void" ? null : lastingBonus(felt, hand)]),
  ];
}

/** @param {Felt} felt @param {CardId} id @param {Card} card @returns {Wanted} */
function located(felt, { seat, number }, [rank]) {
  if (seat === null) return { seat, rank, hand: null, place: number };
  const hands = felt.handsOf(seat);
  const index = hands.findIndex(({ numbers }) => numbers.includes(number));
  return { seat, rank, hand: index + 1, place: hands[index].numbers.indexOf(number) };
}

/** @type {(felt: Felt, seat: number | undefined, card: Card) => Wanted | undefined} */
const askedFor = (felt, seat, card) => wanted(felt).find((one) => one.seat === (seat ?? null) && one.rank === card[0]);

/** @type {(cards: Card[], place: number, card: Card) => Card[]} */
const withCard = (cards, place, card) => cards.map((each, index) => (index === place ? card : each));
