// Amounts: whole minor units inside, decimal strings outside, never a float.

import { Malformed } from "./refusals.js";

/** @typedef {[bigint, bigint]} Fraction A numerator, and a denominator above 0. */

/** A gain or a loss, in minor units. @param {string} text @param {number} decimals @returns {bigint} */
export function parseAmount(text, decimals) {
  const [, sign, whole, part = ""] = /^([+-]?)(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (!whole || /[1-9]/.test(part.slice(decimals))) throw new Malformed(`${text} is not an amount.`);
  return BigInt(sign + whole + part.slice(0, decimals).padEnd(decimals, "0"));
}

/** @param {bigint} minor @param {number} decimals @returns {string} */
export function formatAmount(minor, decimals) {
  if (minor < 0n) return `-${formatAmount(-minor, decimals)}`;
  const digits = String(minor).padStart(decimals + 1, "0");
  return decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
}

/** @type {(a: bigint, b: bigint) => bigint} */
export const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/** @type {(amount: bigint) => bigint} */
export const abs = (amount) => (amount < 0n ? -amount : amount);

/** @type {(amounts: bigint[]) => bigint} */
export const sum = (amounts) => amounts.reduce((a, b) => a + b, 0n);

/**
 * An amount before chip rounding: a decimal if one can hold it, else a ratio like 35/3.
 * @param {Fraction} minor @param {number} decimals @returns {string}
 */
export function formatExact([over, under], decimals) {
  for (let extra = 0; extra < 7; extra += 1) {
    const scaled = over * 10n ** BigInt(extra);
    if (scaled % under === 0n) return formatAmount(scaled / under, decimals + extra);
  }
  const whole = under * 10n ** BigInt(decimals);
  const common = gcd(abs(over), whole);
  return `${over / common}/${whole / common}`;
}
