// Correcting the record: change one entry or bet, and play what followed again.
//
// From engine 2, replacing one card by another leaves every later card on the hand that it was dealt
// to. Any other correction, and `redeal`, lets later cards go wherever the order of play sends them.

/** @import { Act, Entry } from "./entries.js" */
/** @import { Round } from "./round.js" */
/** @import { Bet } from "./spots.js" */

import { CORRECTIONS, DECISIONS, isCard, isOneOf, WINDOW_ACTIONS } from "./entries.js";
import { TURNING } from "./felt.js";
import { Refusal } from "./refusals.js";
import { SEATS } from "./rules.js";
import { MISPAYS } from "./rulings.js";
import { MAIN } from "./spots.js";

/** @typedef {{round: Round, dropped: Entry[]}} Corrected What is dropped followed, and is no longer legal. */
/** @typedef {number} Place Where a card or a decision goes. These sort in the order of play. */

const MAX_ENTRIES = 999;
const AFTER_THE_PLAYERS = ["reveal", "dealer", "over"];

/** @type {(seat: number, hand: number) => Place} */
const placeOf = (seat, hand) => 10 * seat + hand;
const [EARLY_CARD, HOLE_TURNED, DEALER_DRAWS] = [placeOf(0, 1), placeOf(SEATS + 1, 1), placeOf(SEATS + 1, 2)];

/** The round after any step. The one given is left as it was. @param {Round} round @param {Entry} step @returns {Corrected} */
export function after(round, step) {
  if (round.steps >= MAX_ENTRIES && !isOneOf(step, ["void"])) throw new Refusal("too-long", "This round has had too many entries. Void it.");
  const isCorrection = !isCard(step) && CORRECTIONS.includes(step.name);
  if (isCorrection && (round.entries.length || step.name !== "undo")) return corrected(round, step);
  const played = round.copy();
  // With no entry left, undoing takes back the bets themselves.
  played.play(isCorrection ? { name: "void" } : step);
  return { round: played, dropped: [] };
}

/** @param {Round} old @param {Act} correction @returns {Corrected} */
function corrected(old, correction) {
  const [kept, rest] = around(old.entries, correction);
  const round = old.afresh(betsAfter(old, correction), old.firstShoe);
  for (const entry of kept) round.carryOut(entry);
  if (correction.entry) round.play(correction.entry);
  const dropped = playOn(round, rest, keepsHands(old, correction) ? places(old).slice(kept.length + 1) : []);
  round.steps = old.steps + 1;
  return { round, dropped };
}

/** @type {(round: Round, correction: Act) => boolean} */
const keepsHands = ({ felt, entries }, { name, position = 0, entry }) =>
  felt.engine >= 2 && name === "replace" && putsCard(entries[position - 1]) && putsCard(entry);

/** @type {(entry: Entry | undefined) => boolean} */
export const putsCard = (entry) => isCard(entry) || isOneOf(entry, ["accept-card"]);

/** The entries before the correction, and those to play again after it. @param {Entry[]} old @param {Act} correction @returns {Entry[][]} */
function around(old, { name, position }) {
  if (name === "undo") return [old.slice(0, -1), []];
  if (position === undefined) return [[], old];
  const inserts = Number(name === "insert");
  if (position < 1 || position > old.length + inserts) throw new Refusal("no-such-entry", "The round has no entry {number}.", { number: position });
  return [old.slice(0, position - 1), old.slice(position - inserts)];
}

/** @param {Round} round @param {Act} correction @returns {Bet[]} */
function betsAfter(round, { seat, spot = MAIN, amount, bets }) {
  if (!seat) return bets ?? round.bets;
  const others = round.bets.filter((bet) => bet.seat !== seat || bet.spot !== spot);
  if (!amount && others.length === round.bets.length) throw new Refusal("empty-seat", "Seat {seat} has no bet.", { seat });
  return amount ? [...others, { seat, amount, spot }] : others;
}

/** Where the next card goes. It is null during the deal, and wherever no card is wanted. @param {Round} round @returns {Place | null} */
function placeInTurn({ felt }) {
  if (["decision", "draw"].includes(felt.stage)) return placeOf(felt.hands[felt.turn].seat, felt.handNumber(felt.turn));
  if (TURNING.includes(felt.stage)) return HOLE_TURNED;
  if (felt.wantsEarlyCard) return EARLY_CARD;
  return felt.stage === "dealer" ? DEALER_DRAWS : null;
}

/** Where each of a round's entries went. @param {Round} round @returns {(Place | null)[]} */
function places(round) {
  const again = round.afresh(round.bets);
  return round.entries.map((entry) => {
    const place = putsCard(entry) || isOneOf(entry, DECISIONS) ? placeInTurn(again) : null;
    again.carryOut(entry);
    return place;
  });
}

/**
 * Play what is still legal, each entry in its place if it has one. Returns those that are dropped.
 * @param {Round} round @param {Entry[]} rest @param {(Place | null)[]} places @returns {Entry[]}
 */
function playOn(round, rest, places) {
  const dropped = [];
  for (const [index, entry] of rest.entries()) {
    const place = places[index];
    if (place) {
      standUpTo(place, round);
      if (isOneOf(entry, ["stand"]) && isClosed(place, round)) continue;
    }
    if (isOneOf(entry, MISPAYS)) dropped.push(entry); // the dealer is about to be told how to put the seat right
    else if ((!place || place === placeInTurn(round)) && !round.outOfOrder(entry)) round.carryOut(entry);
    else if (isNeedless(round, entry) || (place === HOLE_TURNED && round.felt.dealer.length > 1)) dropped.push(entry);
    else return [...dropped, ...rest.slice(index)]; // beyond this, cards would land on the wrong hands
  }
  return dropped;
}

/** Play went on to this place, so each hand before it that is open, and may stand, stood. @param {Place} place @param {Round} round */
function standUpTo(place, round) {
  const stand = { name: "stand" };
  while (!round.outOfOrder(stand) && (placeInTurn(round) ?? place) < place) round.carryOut(stand);
}

/** @type {(place: Place, round: Round) => boolean} */
const isClosed = (place, { felt }) =>
  felt.hands.some((hand, index) => placeOf(hand.seat, felt.handNumber(index)) === place && hand.standing !== "open");

/** @param {Round} round @param {Entry} entry @returns {boolean} */
function isNeedless({ felt }, entry) {
  const playersAreDone = AFTER_THE_PLAYERS.includes(felt.stage) && !felt.wantsEarlyCard;
  return isOneOf(entry, [...WINDOW_ACTIONS, "decline", "suit"]) || (isOneOf(entry, ["stand"]) && playersAreDone);
}
