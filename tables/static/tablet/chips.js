// Making up an amount in the fewest chips. It is the twin of `Chips.making` on the server.

import { decimalsOf, minorUnits, written } from "./text.js";

const MOST_GIVEN_BACK = 40n; // bounds the search for a set of chips that no house would have

const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const total = (numbers) => numbers.reduce((a, b) => a + b, 0n);

// Each chip's value and count, the largest first. What no chip makes up comes last.
export function making(amount, chips) {
  const decimals = Math.max(decimalsOf(amount), ...chips.map(({ value }) => decimalsOf(value)));
  const values = chips.map(({ value }) => minorUnits(value, decimals));
  const { left, counts } = fewest(values, minorUnits(amount, decimals), new Map());
  const stacks = chips.map(({ value }, index) => ({ value, count: Number(counts[index]) })).filter(({ count }) => count);
  return left ? [...stacks, { value: written(left, decimals), count: 1 }] : stacks;
}

// Taking the largest chip first will not do: with 5, 2.50 and 1, it leaves 0.50 of an 8.
function fewest([value, ...smaller], amount, known) {
  if (!value) return { left: amount, counts: [] };
  const name = `${smaller.length} ${amount}`;
  if (known.has(name)) return known.get(name);
  // With more than this of it given back, some smaller chips would add up to whole ones of it.
  const spare = total(smaller.map((each) => each / gcd(value, each)));
  const most = amount / value;
  let best = null;
  for (let back = 0n; back <= most && back <= spare && back <= MOST_GIVEN_BACK; back += 1n) {
    const rest = fewest(smaller, amount - (most - back) * value, known);
    const way = { left: rest.left, counts: [most - back, ...rest.counts] };
    if (!best || way.left < best.left || (way.left === best.left && total(way.counts) < total(best.counts))) best = way;
  }
  known.set(name, best);
  return best;
}
