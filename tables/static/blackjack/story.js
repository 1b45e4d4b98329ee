// A round's entries as they now stand, each with the hand that it went to.

/** @import { Entry } from "./entries.js" */
/** @import { Round } from "./round.js" */

import { DECISIONS, isCard } from "./entries.js";
import { nextOf } from "./prompts.js";

/**
 * @typedef {object} Line
 * @property {number} position
 * @property {Entry} entry
 * @property {number | null} seat Null for the dealer, or for the whole table.
 * @property {number | null} hand
 * @property {boolean} isHole
 * @property {boolean} isHit A card that was taken as a hit with no decision before it.
 */

/** @param {Round} round @returns {Line[]} */
export function lines(round) {
  const again = round.afresh(round.bets);
  return round.entries.map((entry, index) => {
    const isPlaced = isCard(entry) || [...DECISIONS, "accept-card"].includes(entry.name);
    const { seat, hand, faceDown } = isPlaced ? nextOf(again) : { seat: entry.seat ?? null, hand: null, faceDown: false };
    const isHit = isCard(entry) && again.felt.stage === "decision";
    again.carryOut(entry);
    return { position: index + 1, entry, seat, hand, isHole: faceDown, isHit };
  });
}
