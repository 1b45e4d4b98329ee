// Words and amounts in the dealer's language.

export const _ = (text, values = {}) => text.replace(/{(\w+)}/g, (all, name) => values[name] ?? all);

export function money(amount) {
  const decimals = /\.\d*[1-9]/.test(amount) ? amount.split(".")[1].length : 0;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return new Intl.NumberFormat(document.documentElement.lang, digits).format(amount);
}

// Sums are made in whole minor units, never in floats.
export function sum(...amounts) {
  const decimals = Math.max(0, ...amounts.map((amount) => amount.split(".")[1]?.length ?? 0));
  const minor = amounts.map((amount) => {
    const [whole, part = ""] = amount.split(".");
    return BigInt(whole + part.padEnd(decimals, "0"));
  });
  const digits = String(minor.reduce((a, b) => a + b, 0n)).padStart(decimals + 1, "0");
  return decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
}

export const unsigned = (amount) => amount.replace("-", "");

// A typed amount as the API takes it, or null. With no grouping, a comma can only be a point.
export function typedAmount(text) {
  const amount = text.trim().replace(",", ".");
  return /^-?\d{1,12}(\.\d{1,3})?$/.test(amount) ? amount : null;
}
