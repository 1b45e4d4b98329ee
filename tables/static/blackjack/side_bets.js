// Side bets: which line of a pay table some cards make.

/** @import { Card } from "./cards.js" */
/** @import { PayTable } from "./rules.js" */

import { points, RANKS, SUITS } from "./cards.js";

/** Each game's lines, the best first. @type {Record<string, string[]>} */
export const LINES = {
  pairs: ["same-suit", "same-colour", "mixed"],
  poker: ["suited-trips", "straight-flush", "trips", "straight", "flush"],
  "over-under": ["over-13", "under-13"],
};
export const NO_LINE = "no-line";
const STRAIGHTS = new Set(RANKS.slice(0, 12).map((_rank, low) => [...RANKS, "A"].slice(low, low + 3).sort().join("")));

/** The cards all have their suits, where suits matter. @param {string} spot @param {Card[]} cards @returns {string} */
function lineOf(spot, cards) {
  const [ranks, suits] = [0, 1].map((part) => [...new Set(cards.map((card) => card[part]))].sort().join(""));
  const suited = suits.length === 1;
  if (spot === "pairs") {
    if (ranks.length > 1) return NO_LINE;
    return suited ? "same-suit" : ["dh", "cs"].includes(suits) ? "same-colour" : "mixed";
  }
  if (spot === "poker") {
    if (ranks.length === 1) return suited ? "suited-trips" : "trips";
    if (STRAIGHTS.has(ranks)) return suited ? "straight-flush" : "straight";
    return suited ? "flush" : NO_LINE;
  }
  const total = cards.reduce((sum, card) => sum + points(card), 0);
  return total !== 13 && spot === (total > 13 ? "over-13" : "under-13") ? spot : NO_LINE;
}

/** @param {Card[]} cards @returns {Card[][]} */
function withEverySuit([card, ...rest]) {
  if (!card) return [[]];
  const faces = card[1] ? [card] : SUITS.map((suit) => card + suit);
  return withEverySuit(rest).flatMap((others) => faces.map((face) => [face, ...others]));
}

/**
 * The line, or null while a suit that nobody has entered could change what it pays.
 * @param {string} spot @param {Card[]} cards @param {PayTable} pays @returns {string | null}
 */
export function knownLine(spot, cards, pays) {
  const lines = new Set();
  const odds = new Set();
  for (const each of withEverySuit(cards)) {
    const line = lineOf(spot, each);
    lines.add(line);
    if (odds.add(String(pays.get(line))).size > 1) return null;
  }
  return [...pays.keys()].findLast((line) => lines.has(line)) ?? NO_LINE;
}
