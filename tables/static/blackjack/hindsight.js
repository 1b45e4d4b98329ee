// Stakes that are added once a later card is known. An undo does not make anyone forget a card.

/** @import { Felt } from "./felt.js" */
/** @import { Round } from "./round.js" */

import { putsCard } from "./corrections.js";

/**
 * @typedef {object} Known
 * @property {number} cards The most that the record has held.
 * @property {string[]} stakes Those that a card has been dealt to.
 */

/** @type {Known} */
export const NOTHING_KNOWN = { cards: 0, stakes: [] };

/** What a table knows once it has also seen this form of the record. @param {Known} known @param {Round} draft @returns {Known} */
export function knowing(known, draft) {
  const cards = draft.entries.filter(putsCard).length;
  return { cards: Math.max(known.cards, cards), stakes: [...new Set([...known.stakes, ...stakedBefore(cards, draft)])] };
}

/** Whether a step puts a new double, split or insurance ahead of a card that has been seen. @param {Known} earlier @param {Round} before @param {Round} after */
export function addsStake(earlier, before, after) {
  const { cards, stakes } = knowing(earlier, before);
  const allowed = [...stakes, ...stakedBefore(cards, before)];
  return stakedBefore(cards, after).some((stake) => !allowed.includes(stake));
}

/** What had been added to the bets when the card of this number came, or is now. @param {number} card @param {Round} round */
function stakedBefore(card, round) {
  const again = round.afresh(round.bets);
  for (const entry of round.entries) {
    if (putsCard(entry)) card -= 1;
    if (card <= 0) break;
    again.carryOut(entry);
  }
  return added(again.felt);
}

/** The names are those that the server gives. @param {Felt} felt */
function added({ insurance, hands }) {
  const names = insurance.map(({ seat, spot, amount }) => `insure ${seat} ${spot} ${amount}`);
  for (const [index, { seat, wagers }] of hands.entries()) {
    const number = hands.slice(0, index + 1).filter((hand) => hand.seat === seat).length;
    for (const { spot, double } of wagers) {
      if (number > 1) names.push(`split ${seat} ${spot} ${number}`);
      if (double) names.push(`double ${seat} ${spot} ${number} ${double}`);
    }
  }
  return names;
}
