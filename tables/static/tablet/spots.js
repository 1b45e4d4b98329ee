// The other bets on a seat. A bet with no spot is the main one.

import { BEHIND, formatAddress, MAIN, SPOTS } from "../blackjack/spots.js";
import { _ } from "./text.js";

const spotNames = () => ({
  "behind-1": _("Behind 1"),
  "behind-2": _("Behind 2"),
  tip: _("Tip bet"),
  pairs: _("Pairs"),
  poker: _("Poker hand"),
  "over-13": _("Over 13"),
  "under-13": _("Under 13"),
});

// Returns a spot's name, or nothing for the main bet. A house's own side bet goes by the name that it was given.
export const spotName = (spot) => (SPOTS.includes(spot) ? spotNames()[spot] : spot);

export const isBehind = ({ spot }) => BEHIND.includes(spot);
export const address = ({ seat, spot = MAIN }) => formatAddress(seat, spot ?? MAIN);

export const mayBePlaced = ({ seat, spot }, { limits, other_spots }) =>
  seat <= limits.seats && (!spot || other_spots.some((each) => each.spot === spot));

export const USUAL_SEATS = 7; // with more, the felt and the sheets are laid out closer

// A table may lose a seat while there are still cards or chips on it, and those have to be shown.
export const seatCount = ({ limits, round }, bets = round?.seats ?? []) => Math.max(limits.seats, ...bets.map(({ seat }) => seat));

export const betsOf = (round) =>
  round.seats.flatMap(({ seat, bet, other_bets }) => [{ seat, amount: bet }, ...other_bets.map((other) => ({ seat, ...other }))]);

// Returns every choice that the bettors behind a seat could have, in the notation of hand histories.
export const behindChoices = (seat, bets) =>
  bets.filter(isBehind).flatMap(({ spot }) => ["insure", "even-money", "decline"].map((name) => `${name}:${seat}/${spot}`));
