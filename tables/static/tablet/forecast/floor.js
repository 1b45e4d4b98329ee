// Everything that a forecast depends on, and what every act may need of it. It is the twin of
// `TableState` on the server, and is never changed in place.

import { parseAmount } from "../../blackjack/money.js";
import { formatStep } from "../../blackjack/notation.js";
import { Refusal } from "../../blackjack/refusals.js";
import { parseRules } from "../../blackjack/rules.js";
import { following } from "../../blackjack/shoe.js";
import { BETTORS } from "../../blackjack/spots.js";
import { confirmedRound, playing } from "./rounds.js";

export function floorOf(state) {
  const { basis, limits, equipment } = state;
  const { decimals } = basis;
  const read = (posted) => ({ ...posted, rules: parseRules(posted.rules, decimals) });
  const posted = read(basis.posted);
  const recorded = (name) => basis[name] && confirmedRound(state[name], basis[name], posted.rules);
  const { implied_stands, quick_undo, lone } = equipment;
  return {
    setup: { ...basis.settings, ...limits, decimals, implied_stands, quick_undo, lone },
    posted, // in force
    nextPosted: basis.next_posted ? read(basis.next_posted) : posted, // from the next shoe
    hasShift: state.shift !== null,
    dealer: state.dealer && String(basis.dealer_number),
    shoe: basis.shoe,
    cut: basis.cut,
    burnDue: basis.burn_due,
    suspended: basis.suspended,
    current: recorded("round"),
    previous: recorded("previous_round"), // it may be corrected until the current one has a card
    isBlind: Boolean(state.round && !basis.round), // until the next Deal
  };
}

// Returns a string that is equal for two floors that give the same forecasts.
export function outline({ posted, nextPosted, current, previous, ...rest }, realId) {
  const ofRound = ({ id, round, onFelt, early, peeked, turned, hasHadACard, undoneAlone }) => {
    const entries = round.entries.map((entry) => formatStep(entry, round.rules.decimals));
    return [realId(id), round.bets, entries, round.steps, onFelt, early, peeked, turned, hasHadACard, undoneAlone];
  };
  const parts = [rest, [posted, nextPosted].map(({ digest, other_spots }) => [digest, other_spots]), [current, previous].map((each) => each && ofRound(each))];
  return JSON.stringify(parts, (_name, value) => (typeof value === "bigint" ? String(value) : value));
}

export const openRound = ({ current }) => (current && !current.round.isOver ? current : null);

export const hasOldShoe = ({ shoe, setup, posted, nextPosted }) => Boolean(shoe) && !setup.continuous && posted !== nextPosted;

export const noDealer = () => new Refusal("no-dealer", "A dealer has to sign in.");

// Returns a refusal for what the table lacks before it can deal, or null. Its code's last word is what
// the table expects.
export function missing({ hasShift, setup, suspended, dealer, shoe }) {
  if (!hasShift && setup.lone) return dealer ? new Refusal("no-shift", "Count the tray and open the shift.") : noDealer();
  if (!hasShift) return new Refusal("no-shift", "A supervisor has to open the shift.");
  if (suspended) return new Refusal("no-recording", "Recording is suspended. A supervisor has to resume it.");
  if (!dealer) return noDealer();
  return shoe ? null : new Refusal("no-shoe", "Start a new shoe.");
}

export function mustBeReady(floor, but) {
  const lack = missing(floor);
  if (lack && (lack.code !== but || !floor.hasShift)) throw lack;
}

export function mustHaveShift(floor) {
  if (!floor.hasShift) throw new Refusal("no-shift", "No shift is open.");
}

export function mustBeBetweenRounds(floor) {
  if (openRound(floor)) throw new Refusal("round-open", "Finish the round first.");
}

// Refuses any of `some` bets that breaks the table's seats or limits. `all` are the round's bets.
export function mustFit({ setup, posted }, some, all, isApproved) {
  for (const { seat, amount, spot } of some) {
    if (seat > setup.seats) throw new Refusal("no-such-seat", "This table has {seats} seats.", { seats: setup.seats });
    const limits = BETTORS.includes(spot) ? setup : posted.other_spots.find((each) => each.spot === spot);
    if (isApproved || !limits) continue;
    const [low, high] = [limits.min_bet, limits.max_bet].map((limit) => parseAmount(limit, setup.decimals));
    if (amount < low || amount > high) {
      throw new Refusal("outside-limits", "Seat {seat} bets {amount}, but the limits are {low} to {high}.", { seat, amount, low, high });
    }
    const total = all.reduce((sum, bet) => (bet.seat === seat && BETTORS.includes(bet.spot) ? sum + bet.amount : sum), 0n);
    if (BETTORS.includes(spot) && setup.max_is_for_seat && total > high) {
      throw new Refusal("outside-limits", "The bets on seat {seat} come to {amount}, but a seat's maximum is {high}.", { seat, amount: total, high });
    }
  }
}

// Returns the floor after a step of its current round.
export function stepped(floor, step, how) {
  const before = floor.current;
  const current = playing(before, step, how);
  const shoe = floor.shoe && before.onFelt ? following(floor.shoe, before.round.shoe, current.round.shoe) : floor.shoe;
  return { ...floor, current, shoe, previous: current.hasHadACard && !before.hasHadACard ? null : floor.previous };
}
