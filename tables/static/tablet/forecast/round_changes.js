// Corrections and rulings: which round they change, and when they need a second person.

import { after } from "../../blackjack/corrections.js";
import { isOneOf, PROTECTIONS, RULINGS } from "../../blackjack/entries.js";
import { addsStake } from "../../blackjack/hindsight.js";
import { formatStep, parseStep } from "../../blackjack/notation.js";
import { Phrase, Refusal } from "../../blackjack/refusals.js";
import { following, setAside } from "../../blackjack/shoe.js";
import { address } from "../spots.js";
import { notation } from "../taps.js";
import { mustBeReady, mustFit, mustHaveShift, openRound, stepped } from "./floor.js";
import { playing } from "./rounds.js";

const QUICKLY = 10_000; // ms
const NEW_CARDS = ["reshuffle", "shoe-changed"];

// Only the server can check a PIN. Until it has, the PIN is taken to be right.
export const isApproved = ({ setup }, { hasPin, extra }) => Boolean(hasPin || extra.approval?.call || (setup.lone && extra.reason));

export function mustBeApproved(floor, tap, why = new Phrase("A supervisor has to approve this.")) {
  if (isApproved(floor, tap)) return;
  if (floor.setup.lone) throw new Refusal("reason-needed", "You work alone, so give a reason. It will be reviewed.");
  throw new Refusal("approval-needed", why.template);
}

function stepOf(tap, decimals) {
  const { bets } = tap.body;
  const text = bets ? `bets=${bets.map((bet) => `${address(bet)}:${bet.amount}`)}` : notation(tap);
  return /** @type {import("../../blackjack/entries.js").Act} */ (parseStep(text, decimals));
}

// Returns the floor in which the round of this id, or else the latest, is the current one.
function floorToChange(floor, id, realId) {
  const isNamed = (recorded) => recorded && realId(recorded.id) === realId(id);
  if (!id || isNamed(floor.current)) return floor;
  if (!isNamed(floor.previous)) throw new Refusal("too-late", "That round can no longer be mended. Open a dispute.");
  return { ...floor, current: floor.previous, previous: null };
}

function lastRound(floor) {
  mustHaveShift(floor);
  if (floor.suspended) mustBeReady(floor);
  if (!floor.current) throw new Refusal("no-round", "This shift has had no round yet.");
  return floor.current;
}

export function changeRound(floor, tap, realId) {
  const step = stepOf(tap, floor.setup.decimals);
  const then = floorToChange(floor, tap.body.round, realId);
  const changed = tap.route === "rulings" ? rule(then, step, tap) : correct(then, step, tap, then === floor);
  // Two rounds cannot be open at once, so if the one before opens again, the new bets go back.
  if (then === floor || openRound(changed)) return changed;
  const round = floor.current.round.copy();
  if (floor.current.onFelt && floor.shoe) {
    round.shoe = following(round.shoe, floor.shoe, changed.shoe);
    round.firstShoe = following(round.firstShoe, floor.shoe, changed.shoe);
  }
  return { ...changed, current: { ...floor.current, round }, previous: changed.current };
}

function rule(floor, step, tap) {
  const approve = () => mustBeApproved(floor, tap, new Phrase("A ruling is a supervisor's to make."));
  if (isOneOf(step, ["burn", "hold"]) && !openRound(floor) && !floor.current?.onFelt) {
    mustBeReady(floor, "no-dealer");
    approve();
    return { ...floor, shoe: setAside(floor.shoe, step), burnDue: floor.burnDue && step.name === "hold" };
  }
  if (isOneOf(step, NEW_CARDS) && !openRound(floor)) throw new Refusal("no-round", "No round is open. Start a new shoe instead.");
  lastRound(floor);
  const ruled = stepped(floor, step, { isChange: true });
  if (step.name !== "shoe-changed") {
    mustFit(floor, ruled.current.round.bets, [], true);
    approve();
  }
  return isOneOf(step, NEW_CARDS) ? { ...ruled, cut: false } : ruled;
}

function correct(floor, step, tap, isLatest) {
  const [recorded, { setup }] = [lastRound(floor), floor];
  const changed = stepped(floor, step, { isChange: true });
  const [old, { round }] = [recorded.round, changed.current];
  const isNew = (bet) => !old.bets.some(({ seat, spot, amount }) => seat === bet.seat && spot === bet.spot && amount === bet.amount);
  mustFit(floor, round.bets.filter(isNew), round.bets, isApproved(floor, tap));
  if (setup.approve_corrections) mustBeApproved(floor, tap, new Phrase("In this house a supervisor approves every correction."));
  const why = whyApproved(recorded, round);
  const isQuick = step.name === "undo" && isLatest && setup.quick_undo && mayBeUndoneAtOnce(recorded, tap);
  if (why && isQuick && !tap.hasPin && !tap.extra.approval?.call) return { ...changed, current: { ...changed.current, undoneAlone: true } };
  if (why) mustBeApproved(floor, tap, why);
  const changesBets = round.bets.some(isNew) || round.bets.length !== old.bets.length;
  if (changesBets && recorded.hasHadACard) {
    mustBeApproved(floor, tap, new Phrase("A card is out, so a supervisor approves a change of bet."));
  }
  // A forgotten stand may pass a double on to the next hand, but it adds none.
  const isStand = step.name === "insert" && isOneOf(step.entry, ["stand"]);
  if (!isStand && addsStake(recorded.known, old, round)) {
    mustBeApproved(floor, tap, new Phrase("A later card has been seen, so a supervisor approves this stake."));
  }
  return changed;
}

// An action that adds a stake ahead of a card that was taken back goes in as a correction.
export function act(floor, entry, tap) {
  const [{ known, round }, acted] = [floor.current, stepped(floor, entry)];
  if (!addsStake(known, round, acted.current.round)) return acted;
  return correct(floor, { name: "insert", position: round.entries.length + 1, entry }, tap, true);
}

function mayBeUndoneAtOnce({ lastCardTime, undoneAlone }, { time }) {
  const since = Date.parse(time) - lastCardTime;
  return lastCardTime !== null && !undoneAlone && since >= 0 && since <= QUICKLY;
}

function whyApproved({ round: old, peeked, turned }, round) {
  const listed = ({ entries, rules }, names) => entries.filter((entry) => isOneOf(entry, names)).map((entry) => formatStep(entry, rules.decimals));
  const changes = (names) => listed(old, names).sort().join(" ") !== listed(round, names).sort().join(" ");
  const rulings = RULINGS.filter((name) => name !== "shoe-changed");
  if (old.isOver) return new Phrase("The round is over, so a supervisor has to approve.");
  if (!old.steps) return null;
  if (listed(old, rulings).join(" ") !== listed(round, rulings).join(" ")) return new Phrase("A ruling is a supervisor's to make.");
  const { stage } = round.felt;
  const reopensPlay = turned && (["decision", "suit"].includes(stage) || changes(["double", "split", "surrender", "decline"]));
  const reopensInsurance = (peeked || turned) && (stage === "insurance" || changes(PROTECTIONS));
  return reopensPlay || reopensInsurance ? new Phrase("The hole card has been seen, so a supervisor has to approve.") : null;
}

// Returns the readings of a correction: itself, and a redeal if later cards could also have moved on.
export function readings(floor, body, realId) {
  const before = lastRound(floorToChange(floor, body.round, realId));
  const step = stepOf({ route: "corrections", body }, floor.setup.decimals);
  const reading = (name) => ({ correction: name, round: playing(before, { ...step, name }, { isChange: true }) });
  const first = reading(step.name);
  if (step.name !== "replace") return [first];
  const { round, dropped } = after(before.round, { ...step, name: "redeal" });
  const words = ({ entries }) => entries.map((entry) => formatStep(entry, floor.setup.decimals)).join(" ");
  return dropped.length || words(round) === words(first.round.round) ? [first] : [first, reading("redeal")];
}
