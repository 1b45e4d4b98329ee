// How far the shoe has been dealt, for the prompt to shuffle.
//
// Unlike the server's, it remembers no faces: a device on the floor must not be able to count
// cards. So only the server refuses a card that the decks cannot hold.

/** @import { Card } from "./cards.js" */
/** @import { Act } from "./entries.js" */
/** @import { Rules } from "./rules.js" */

import { FACE_DOWN } from "./cards.js";
import { Refusal } from "./refusals.js";

/** @typedef {{dealt: number, held: string | null}} Shoe `held` is the rank that was ruled to come next. */

/** @type {Shoe} */
export const FRESH = { dealt: 0, held: null };

/** Why this card cannot be drawn now, or null if it can. @param {Shoe} shoe @param {Card} card @returns {Refusal | null} */
export function objection({ held }, card) {
  const isOther = held && card !== FACE_DOWN && card[0] !== held;
  return isOther ? new Refusal("held-card", "The card that was held back comes next.") : null;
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
export const isSpent = ({ dealt }, { decks, reshuffle_after: [over, under] }) => BigInt(dealt) * under >= BigInt(52 * decks) * over;
