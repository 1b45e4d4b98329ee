// How far the shoe has been dealt, for the prompt to shuffle.
//
// Unlike the server's, it remembers no faces: a device on the floor must not be able to count
// cards. So only the server refuses a card that the decks cannot hold.

/** @import { Card } from "./cards.js" */
/** @import { Act } from "./entries.js" */
/** @import { Rules } from "./rules.js" */

import { FACE_DOWN, SUITS } from "./cards.js";
import { Refusal } from "./refusals.js";

/** @typedef {{dealt: number, held: string | null}} Shoe `held` is the rank that was ruled to come next. */

/** @type {Shoe} */
export const FRESH = { dealt: 0, held: null };

/** Why the shoe cannot have given this card, or null if it can. @param {Shoe} shoe @param {Card} card @param {Rules} rules @param {boolean} isDrawn @returns {Refusal | null} */
export function objection({ held }, card, rules, isDrawn) {
  if (card === FACE_DOWN) return null;
  if (!rules.ranks.includes(card[0])) return new Refusal("card-removed", "This table's decks have no card of that rank.");
  return isDrawn && held && card[0] !== held ? new Refusal("held-card", "The card that was held back comes next.") : null;
}

/** @type {(shoe: Shoe) => Shoe} */
export const drawn = ({ dealt }) => ({ dealt: dealt + 1, held: null });

/** The shoe after a card is burned or held. @type {(shoe: Shoe, ruling: Act) => Shoe} */
export const setAside = (shoe, { name, card }) => (name === "hold" && card ? { dealt: shoe.dealt, held: card[0] } : drawn(shoe));

/** This shoe, changed as a round's own changed. @type {(shoe: Shoe, before: Shoe, after: Shoe) => Shoe} */
export const following = (shoe, before, after) => ({
  dealt: Math.max(0, shoe.dealt + after.dealt - before.dealt),
  held: after.held === before.held ? shoe.held : after.held,
});

/** @type {(shoe: Shoe, rules: Rules) => boolean} */
export const isSpent = ({ dealt }, { decks, ranks, reshuffle_after: [over, under] }) => BigInt(dealt) * under >= BigInt(SUITS.length * ranks.length * decks) * over;
