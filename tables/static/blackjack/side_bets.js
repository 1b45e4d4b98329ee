// What a side bet is, and the three that every rule set may offer with odds of its own.

/** @import { Line, PayTable } from "./pay_tables.js" */

/** @typedef {{spot: string, cards: "seat" | "seat-and-up" | "dealer", lines: PayTable}} SideBet */

/** @type {(low: number, high: number) => number[]} */
const totals = (low, high) => Array.from({ length: high - low + 1 }, (_unused, index) => low + index);

const PAIRS = [
  { name: "same-suit", of_a_kind: 2, suits: "same" },
  { name: "same-colour", of_a_kind: 2, suits: "colour" },
  { name: "mixed", of_a_kind: 2 },
];
const POKER = [
  { name: "suited-trips", of_a_kind: 3, suits: "same" },
  { name: "straight-flush", straight: true, suits: "same" },
  { name: "trips", of_a_kind: 3 },
  { name: "straight", straight: true },
  { name: "flush", suits: "same" },
];

/**
 * The bets that each word of the rule `side_bets` opens. Their odds are in the rule set.
 * @type {Record<string, (Omit<SideBet, "lines"> & {lines: Omit<Line, "pays">[]})[]>}
 */
export const BUILT_IN = {
  pairs: [{ spot: "pairs", cards: "seat", lines: PAIRS }],
  poker: [{ spot: "poker", cards: "seat-and-up", lines: POKER }],
  "over-under": [
    { spot: "over-13", cards: "seat", lines: [{ name: "over-13", hard_total: totals(14, 20) }] },
    { spot: "under-13", cards: "seat", lines: [{ name: "under-13", hard_total: totals(2, 12) }] },
  ],
};
