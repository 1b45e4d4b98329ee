// Entries: the things that happen in a round.

/** @import { Card } from "./cards.js" */
/** @import { Bet } from "./spots.js" */

/**
 * An action, a ruling or a correction. Its name says which.
 * @typedef {object} Act
 * @property {string} name
 * @property {number} [seat]
 * @property {string} [spot] Left out, it is the main bet.
 * @property {bigint} [amount] Left out, it is the full amount.
 * @property {Card} [card]
 * @property {Bet[]} [nets]
 * @property {Bet[]} [bets]
 * @property {number} [position] Among the entries as they now stand, from 1.
 * @property {Entry} [entry]
 */
/** @typedef {Card | Act} Entry */

export const DECISIONS = ["hit", "stand", "double", "split", "surrender"];
export const PROTECTIONS = ["insure", "even-money"];
export const SEATED_ACTIONS = [...PROTECTIONS, "decline"];
export const WINDOW_ACTIONS = [...PROTECTIONS, "close-insurance", "no-blackjack"];
export const ACTIONS = [...DECISIONS, ...WINDOW_ACTIONS, "decline", "suit"];
export const RULINGS = [
  ...["burn", "hold", "missed", "void-seat", "reshuffle", "shoe-changed", "accept-card"],
  ...["as-paid", "void", "void-payouts-stand", "mispay", "mispay-put-right"],
];
export const CORRECTIONS = ["undo", "replace", "redeal", "insert", "delete", "bet", "bets", "accept-bet"];

/** @param {Entry | undefined} entry @returns {entry is Card} */
export const isCard = (entry) => typeof entry === "string";

/** @type {(entry: Entry | undefined, names: string[]) => boolean} */
export const isOneOf = (entry, names) => typeof entry === "object" && names.includes(entry.name);
