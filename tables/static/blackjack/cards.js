// Cards, and what a hand of them counts.

/** @typedef {string} Card A rank and perhaps a suit, such as "T" or "8h", or else FACE_DOWN. */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."shdc"];
export const FACE_DOWN = "??";

/** @type {(text: string) => boolean} */
export const isCardName = (text) => /^([2-9TJQKA][shdc]?|\?\?)$/.test(text);

/** An ace is 1 here; the hand decides when it is 11. @type {(card: Card) => number} */
export const points = (card) => Math.min(RANKS.indexOf(card[0]) + 1, 10);

/** A card's rank, or T for a picture card. @type {(card: Card) => string} */
export const valueOf = (card) => RANKS[points(card) - 1];

/** The total with every ace as 1. @type {(cards: Card[]) => number} */
export const hardTotal = (cards) => cards.reduce((sum, card) => sum + points(card), 0);

/** @type {(first: Card, second: Card) => boolean} */
export const isBlackjack = (first, second) => points(first) + points(second) === 11 && [first[0], second[0]].includes("A");

/**
 * Aces among the first `lowAces` cards stay 1.
 * @param {Card[]} cards @param {number} lowAces @returns {{total: number, soft: boolean}}
 */
export function count(cards, lowAces = 0) {
  const total = hardTotal(cards);
  const soft = total <= 11 && cards.some((card, place) => card[0] === "A" && place >= lowAces);
  return { total: soft ? total + 10 : total, soft };
}
