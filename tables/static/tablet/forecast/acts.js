// What each tap does to the floor. Each throws a Refusal where the server would give one.

import { FACE_DOWN } from "../../blackjack/cards.js";
import { parseStep } from "../../blackjack/notation.js";
import { Refusal } from "../../blackjack/refusals.js";
import { Round } from "../../blackjack/round.js";
import { FRESH, setAside } from "../../blackjack/shoe.js";
import { inOrder } from "../../blackjack/spots.js";
import { notation } from "../taps.js";
import { hasOldShoe, mustBeBetweenRounds, mustBeReady, mustFit, mustHaveShift, noDealer, openRound, stepped } from "./floor.js";
import { act, changeRound, isApproved, mustBeApproved } from "./round_changes.js";
import { begun, placed } from "./rounds.js";

// A round has an id of the tablet's own until the server has given it one.
export const localId = (tap) => tap.opens ?? `~${tap.time}~`;

const offFelt = (recorded) => recorded && { ...recorded, onFelt: false };

function shuffled(floor, burnDue) {
  const { nextPosted, current, previous } = floor;
  return { ...floor, shoe: FRESH, posted: nextPosted, current: offFelt(current), previous: offFelt(previous), cut: false, burnDue };
}

function newShoe(floor) {
  mustBeReady(floor, "no-shoe");
  mustBeBetweenRounds(floor);
  return shuffled(floor, floor.setup.burns);
}

function newRound(before, tap) {
  const { continuous, decimals } = before.setup;
  mustBeReady(before);
  mustBeBetweenRounds(before);
  if (before.burnDue) throw new Refusal("burn-needed", "Burn a card first.");
  // A continuous shuffler has no next shoe for new rules to wait for.
  const floor = continuous && before.posted !== before.nextPosted ? shuffled(before, false) : before;
  const bets = inOrder(placed(tap.body.bets, decimals));
  // Bets that the forecast accepted when they were tapped are not held to limits that have come since.
  mustFit(floor, bets, bets, isApproved(floor, tap) || tap.isDoubted === false);
  const shoe = continuous ? { dealt: 0, held: floor.shoe.held } : floor.shoe;
  const current = begun(localId(tap), Round.begin(floor.posted.rules, bets, shoe), true);
  return { ...floor, shoe, current, previous: continuous ? offFelt(floor.current) : floor.current };
}

function mustHaveRound(floor) {
  if (!openRound(floor)) throw new Refusal("no-round", "No round is open. Place the bets first.");
}

function standsUnlessHit(round) {
  const { stage, hands, turn } = round.felt;
  return stage === "decision" && hands[turn].total >= 17 && !hands[turn].soft && !round.objection({ name: "stand" });
}

function dealCard(floor, { body: { card }, time }) {
  if (card === "cut") return mustHaveShift(floor), { ...floor, cut: true };
  mustBeReady(floor);
  if (floor.burnDue && !openRound(floor)) {
    return { ...floor, shoe: setAside(floor.shoe, { name: "burn", card: card === FACE_DOWN ? undefined : card }), burnDue: false };
  }
  mustHaveRound(floor);
  let after = floor;
  while (floor.setup.implied_stands && standsUnlessHit(after.current.round)) after = stepped(after, { name: "stand" });
  return stepped(after, parseStep(card, floor.setup.decimals), { cardTime: Date.parse(time) });
}

function takeAction(floor, tap) {
  mustBeReady(floor);
  mustHaveRound(floor);
  return act(floor, parseStep(notation(tap), floor.setup.decimals), tap);
}

function signIn(floor, { body: { number } }) {
  if (!floor.setup.lone) mustHaveShift(floor);
  return { ...floor, dealer: number, burnDue: floor.burnDue || (number !== floor.dealer && floor.setup.burns) };
}

function openShift(floor) {
  if (floor.hasShift) throw new Refusal("shift-open", "The shift is already open.");
  if (!floor.dealer) throw noDealer();
  const opened = { ...floor, hasShift: true, current: null, previous: null };
  return hasOldShoe(floor) ? { ...opened, shoe: null, posted: floor.nextPosted } : opened;
}

function countTray(floor) {
  mustBeBetweenRounds(floor);
  mustHaveShift(floor);
  return floor;
}

const closeShift = (floor) => ({ ...countTray(floor.suspended ? afterGap(floor, false) : floor), hasShift: false });

// Nobody knows what left the shoe in a gap, so it is counted afresh.
function afterGap(floor, suspended) {
  const current = floor.current && { ...floor.current, onFelt: Boolean(openRound(floor)) };
  return { ...floor, shoe: floor.shoe && FRESH, current, previous: offFelt(floor.previous), suspended };
}

function suspend(floor, tap) {
  mustHaveShift(floor);
  mustBeBetweenRounds(floor);
  if (floor.suspended) throw new Refusal("no-recording", "Recording is already suspended.");
  mustBeApproved(floor, tap);
  return { ...floor, suspended: true };
}

function resume(floor, tap) {
  if (!floor.suspended) throw new Refusal("recording", "Recording is not suspended.");
  mustBeApproved(floor, tap);
  return afterGap(floor, false);
}

function declareGap(floor, tap) {
  if (!tap.body.shift) mustHaveShift(floor);
  mustBeApproved(floor, tap);
  return afterGap(floor, floor.suspended);
}

// Any other tap, such as a patron's seat, changes nothing that is forecast.
const ACTS = {
  cards: dealCard,
  actions: takeAction,
  rounds: newRound,
  shoes: newShoe,
  undo: changeRound,
  corrections: changeRound,
  rulings: changeRound,
  "buy-ins": (floor) => (mustBeReady(floor, "no-shoe"), floor),
  "cash-outs": (floor) => (mustBeReady(floor, "no-shoe"), floor),
  "dealer/sign-in": signIn,
  "shift/open": openShift,
  "shift/close": closeShift,
  "shift/change": (floor) => openShift(closeShift(floor)),
  counts: countTray,
  gaps: declareGap,
  "recording/suspend": suspend,
  "recording/resume": resume,
};

export function afterTap(floor, tap, realId) {
  if (tap.body.code || tap.route === "strays") return { ...floor, isBlind: true };
  if (!floor.isBlind) return ACTS[tap.route]?.(floor, tap, realId) ?? floor;
  if (tap.route === "shoes") return shuffled(floor, false);
  return tap.route === "rounds" ? newRound({ ...floor, isBlind: false, burnDue: false, current: null }, tap) : floor;
}
