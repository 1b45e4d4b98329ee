// Making up an amount in the fewest chips. It is the twin of `Chips.stacks_for` on the server.

import { formatAmount, gcd, parseAmount, sum } from "../blackjack/money.js";
import { decimalsOf } from "./text.js";

const MOST_GIVEN_BACK = 40n; // bounds the search for a set of chips that no house would have

/** @typedef {{left: bigint, counts: bigint[]}} Stacks */

// Returns each chip's value and count, the largest first. A remainder that no chip can pay comes last.
export function stacksFor(amount, chips) {
  const decimals = Math.max(decimalsOf(amount), ...chips.map(({ value }) => decimalsOf(value)));
  const values = chips.map(({ value }) => parseAmount(value, decimals));
  const { left, counts } = fewest(values, parseAmount(amount, decimals), new Map());
  const stacks = chips.map(({ value }, index) => ({ value, count: Number(counts[index]) })).filter(({ count }) => count);
  return left ? [...stacks, { value: formatAmount(left, decimals), count: 1 }] : stacks;
}

/**
 * Searches for the fewest chips. Taking the largest first would leave 0.50 of an 8, with 5, 2.50 and 1.
 * @param {bigint[]} values @param {bigint} amount @param {Map<string, Stacks>} known @returns {Stacks}
 */
function fewest([value, ...smaller], amount, known) {
  if (!value) return { left: amount, counts: [] };
  const name = `${smaller.length} ${amount}`;
  if (known.has(name)) return known.get(name);
  // With more than this of it given back, some smaller chips would add up to whole ones of it.
  const spare = sum(smaller.map((each) => each / gcd(value, each)));
  const most = amount / value;
  let best = null;
  for (let back = 0n; back <= most && back <= spare && back <= MOST_GIVEN_BACK; back += 1n) {
    const rest = fewest(smaller, amount - (most - back) * value, known);
    const tried = { left: rest.left, counts: [most - back, ...rest.counts] };
    if (!best || tried.left < best.left || (tried.left === best.left && sum(tried.counts) < sum(best.counts))) best = tried;
  }
  known.set(name, best);
  return best;
}
