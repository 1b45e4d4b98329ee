// Words and amounts in the dealer's language.

import { formatAmount, parseAmount } from "../blackjack/money.js";

const WORDS = JSON.parse(document.getElementById("words").textContent);
const page = document.documentElement;

// Sets the page's language to the dealer's own, or else to the browser's.
export function setLanguage(language) {
  const preferred = [language, ...navigator.languages.map((each) => each.split("-")[0]), "en"];
  page.lang = preferred.find((each) => each in WORDS);
  page.dir = page.lang === "ar" ? "rtl" : "ltr";
}

export const _ = (text, values = {}) =>
  (WORDS[page.lang][text] ?? text).replace(/{(\w+)}/g, (all, name) => values[name] ?? all);

// Cards and chips carry Western digits in every house.
const number = (options) => new Intl.NumberFormat(page.lang, { numberingSystem: "latn", ...options });
export const decimalMark = () => number().format(1.5)[1];
export const amountHint = () => _("Write an amount like {example}.", { example: money("12.50") });

export function money(amount) {
  const decimals = /\.\d*[1-9]/.test(amount) ? amount.split(".")[1].length : 0;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return number(digits).format(amount);
}

// Sums are made in whole minor units, never in floats.
export const decimalsOf = (amount) => amount.split(".")[1]?.length ?? 0;

export function sum(...amounts) {
  const decimals = Math.max(0, ...amounts.map(decimalsOf));
  const minor = amounts.map((amount) => parseAmount(amount, decimals));
  return formatAmount(minor.reduce((a, b) => a + b, 0n), decimals);
}

export const times = (amount, count) => formatAmount(BigInt(amount.replace(".", "")) * BigInt(count), decimalsOf(amount));

export const unsigned = (amount) => amount.replace("-", "");
export const negated = (amount) => (amount.startsWith("-") ? unsigned(amount) : `-${amount}`);

// Arabic keyboards type digits of their own.
export const westernDigits = (text) => text.replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) % 16);

// Returns a typed amount as the API takes it, or null. A comma or a point that could mean two things
// means what it does in this locale.
export function typedAmount(text) {
  const plain = westernDigits(text.trim()).replace("\u2212", "-").replace("\u066b", ".").replace(/[\s\u066c]/g, " ");
  for (const mark of [decimalMark(), ".", ","]) {
    const group = mark === "." ? "," : ".";
    const parts = plain.match(`^(-?)(\\d{1,12}|[1-9]\\d{0,2}(?:[${group} ]\\d{3}){1,3})(?:[${mark}](\\d{1,3}))?$`);
    if (parts) return parts[1] + parts[2].replace(/\D/g, "") + (parts[3] ? `.${parts[3]}` : "");
  }
  return null;
}
