// How a step is written: `name`, then `:seat[/spot]` or `@position`, then `=value`.

/** @import { Entry } from "./entries.js" */

import { isCardName } from "./cards.js";
import { ACTIONS, CORRECTIONS, isCard, RULINGS } from "./entries.js";
import { formatAmount, parseAmount } from "./money.js";
import { Malformed } from "./refusals.js";
import { formatAddress, inOrder, MAIN } from "./spots.js";

/** Each step's name, and the part that follows its equals sign. @type {Record<string, string | null>} */
export const FORMS = {
  ...Object.fromEntries([...ACTIONS, ...RULINGS, ...CORRECTIONS].map((name) => [name, null])),
  ...Object.fromEntries(["double", "insure", "mispay", "mispay-put-right", "bet", "accept-bet"].map((name) => [name, "amount"])),
  ...Object.fromEntries(["suit", "burn", "hold", "accept-card"].map((name) => [name, "card"])),
  ...Object.fromEntries(["replace", "redeal", "insert"].map((name) => [name, "entry"])),
  "as-paid": "nets",
  bets: "bets",
};
const WORD = /^([^:@=]*)(?::(\d+)(?:\/([^=]*))?|@(\d+))?(?:=(.*))?$/;

/** Parse a step, in the one spelling that the trail has. @param {string} text @param {number} decimals @returns {Entry} */
export function parseStep(text, decimals) {
  if (isCardName(text)) return text;
  const [, name, seat, spot, position, value] = WORD.exec(text) ?? [];
  if (!Object.hasOwn(FORMS, name)) throw new Malformed(`${text} is not a card or an action.`);
  const part = FORMS[name];
  return {
    name,
    ...(seat && { seat: Number(seat) }),
    ...(spot && { spot }),
    ...(position && { position: Number(position) }),
    ...(part && value && { [part]: parseValue(part, value, decimals) }),
  };
}

/** @param {string} part @param {string} text @param {number} decimals */
function parseValue(part, text, decimals) {
  if (part === "amount") return parseAmount(text, decimals);
  if (part === "card" || part === "entry") return parseStep(text, decimals);
  const bets = text.split(",").map((pair) => {
    const [address, amount] = pair.split(":");
    const [seat, spot = MAIN] = address.split("/");
    return { seat: Number(seat), amount: parseAmount(amount, decimals), spot };
  });
  return inOrder(bets);
}

/** @param {Entry} step @param {number} decimals @returns {string} */
export function formatStep(step, decimals) {
  if (isCard(step)) return step;
  const { name, seat, spot, position, amount, card, entry = card, nets, bets = nets } = step;
  const text = name + (position ? `@${position}` : seat ? `:${formatAddress(seat, spot)}` : "");
  if (amount !== undefined) return `${text}=${formatAmount(amount, decimals)}`;
  if (bets) return `${text}=${bets.map((bet) => `${formatAddress(bet.seat, bet.spot)}:${formatAmount(bet.amount, decimals)}`)}`;
  return entry ? `${text}=${formatStep(entry, decimals)}` : text;
}
