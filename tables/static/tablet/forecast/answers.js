// A floor in the shape of the API's answers, so that the screen cannot tell the two apart.

import { count, FACE_DOWN } from "../../blackjack/cards.js";
import { fullInsurance, isFree } from "../../blackjack/choices.js";
import { PROTECTIONS, SEATED_ACTIONS } from "../../blackjack/entries.js";
import { stakeOf, wagerOn } from "../../blackjack/felt.js";
import { abs, formatAmount, sum } from "../../blackjack/money.js";
import { formatStep } from "../../blackjack/notation.js";
import { nextOf } from "../../blackjack/prompts.js";
import { Phrase } from "../../blackjack/refusals.js";
import { asData, isByTheRules } from "../../blackjack/settlement.js";
import { isSpent } from "../../blackjack/shoe.js";
import { isSide, MAIN } from "../../blackjack/spots.js";
import { lines } from "../../blackjack/story.js";
import { stacksFor } from "../chips.js";
import { _, money } from "../text.js";
import { change } from "./differences.js";
import { hasOldShoe, missing, openRound } from "./floor.js";
import { lineName } from "./rounds.js";

export function phraseText({ template, values }, decimals) {
  const shown = (value) => (typeof value === "bigint" ? money(formatAmount(value, decimals)) : value);
  return _(template, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shown(value)])));
}

// Returns the state as the API would give it. Whatever no tap can change is copied from `confirmed`.
export function stateAnswer(floor, confirmed, realId) {
  const { chips } = confirmed.equipment;
  const [round, previous_round] = [floor.current, floor.previous].map((each) => each && roundAnswer(each, chips, realId));
  const shift = floor.hasShift ? (confirmed.shift ?? { id: null }) : null;
  return {
    ...confirmed,
    rules: floor.posted.name,
    waiting_rules: areRulesWaiting(floor) ? floor.nextPosted.name : null,
    other_spots: floor.posted.other_spots,
    equipment: { ...confirmed.equipment, ...inTheRules(floor.posted) },
    at: { shift: shift && shift.id, round: round && round.id, step: round?.step ?? 0 },
    shift,
    dealer: floor.dealer && (confirmed.dealer ?? {}),
    round,
    previous_round,
    next: nextAnswer(floor),
  };
}

// Returns the parts of a table's equipment that its rules decide.
function inTheRules({ rules, other_spots }) {
  const linesOn = (spot) => (spot === MAIN ? rules.bonuses : isSide(spot) ? rules.sides[spot].lines : []);
  return {
    offers: [rules.insurance !== "none" && "insure", rules.even_money && "even-money"].filter(Boolean),
    removed_ranks: rules.removed_ranks,
    suited_spots: [MAIN, ...other_spots.map(({ spot }) => spot)].filter((spot) => linesOn(spot).some(({ suits }) => suits)),
  };
}

function areRulesWaiting(floor) {
  if (openRound(floor)) return floor.posted !== floor.nextPosted;
  return hasOldShoe(floor) && floor.hasShift;
}

function nextStep(floor) {
  const nothing = { seat: null, hand: null, actions: [], ranks: [], faceDown: false, suit: null };
  const lack = missing(floor);
  if (lack) return { ...nothing, expects: lack.code.replace("no-", ""), prompt: lack.phrase };
  if (floor.burnDue && !openRound(floor)) return { ...nothing, expects: "burn", prompt: new Phrase("Burn a card"), ranks: floor.posted.rules.ranks, faceDown: true };
  if (floor.current?.onFelt || openRound(floor)) return nextOf(floor.current.round);
  return { ...nothing, expects: "bets", prompt: new Phrase("Place the bets") };
}

function nextAnswer(floor) {
  const { expects, seat, hand, actions, ranks, faceDown, suit, prompt } = nextStep(floor);
  const { shoe, setup, cut, posted, current } = floor;
  const [felt, names] = [current?.round.felt, [...new Set(actions.map(({ name }) => name))]];
  const free = ["double", "split"].filter((name) => names.includes(name) && isFree(felt, name));
  const hasAmount = ({ name }) => [...SEATED_ACTIONS, "double"].includes(name) && !free.includes(name);
  return {
    expects,
    seat,
    hand,
    actions: names,
    free,
    rescue: names.includes("surrender") && felt.hands[felt.turn].doubledOn > 0,
    offers: actions.filter(hasAmount).map((action) => offer(felt, action)),
    ranks,
    face_down: faceDown,
    suit,
    shuffle: Boolean(shoe) && !setup.continuous && (cut || isSpent(shoe, posted.rules)),
    prompt: phraseText(prompt, setup.decimals),
  };
}

function offer(felt, { name, seat, spot = MAIN }) {
  const hand = PROTECTIONS.includes(name) ? felt.handsOf(seat)[0] : felt.hands[felt.turn];
  const { bet } = wagerOn(hand, spot);
  return { seat: hand.seat, spot, action: name, amount: formatAmount(name === "insure" ? fullInsurance(bet, felt.rules) : bet, felt.rules.decimals) };
}

export function roundAnswer(recorded, chips, realId) {
  if (recorded.answer) return recorded.answer;
  const { round, dropped } = recorded;
  const cards = round.dealerShows();
  return {
    id: realId(recorded.id),
    status: !round.isOver ? "open" : round.isVoid ? "void" : "settled",
    step: round.steps,
    dealer: { cards, ...count(cards.filter((card) => card !== FACE_DOWN)) },
    seats: round.bets.filter(({ spot }) => spot === MAIN).map((bet) => seatAnswer(recorded, bet, chips)),
    change: change(recorded, chips),
    dropped,
  };
}

export function pastRoundAnswer(recorded, chips, realId) {
  const { round } = recorded;
  const hasASecret = !round.isOver && round.felt.dealer.length < 2;
  const entries = lines(round).map(({ position, entry, seat, hand, isHole, isHit }) => {
    const play = isHole && hasASecret ? FACE_DOWN : formatStep(entry, round.rules.decimals);
    return { position, play, seat, hand, hit: isHit };
  });
  return { ...roundAnswer(recorded, chips, realId), entries };
}

function seatAnswer({ round, payouts, early }, { seat, amount: bet }, chips) {
  const { decimals } = round.rules;
  const text = (amount) => formatAmount(amount, decimals);
  const own = (all) => all.filter((each) => each.seat === seat);
  const others = (bets) => own(bets).filter(({ spot }) => spot !== MAIN).map(({ spot, amount }) => ({ spot, amount: text(amount) }));
  const insured = own(round.felt.insurance).find(({ spot }) => spot === MAIN);
  const handAnswer = ({ cards, total, soft, wagers: [main, ...rest], standing }) => {
    const freeOf = ({ free }) => free > 0n && { free: text(free) };
    const other_stakes = rest.map((wager) => ({ spot: wager.spot, amount: text(stakeOf(wager)), ...freeOf(wager) }));
    return { cards, total, soft, stake: text(stakeOf(main)), other_stakes, standing, ...freeOf(main) };
  };
  const payoutAnswer = (line) => {
    const data = asData(line, decimals);
    // A loss is made up of chips only where the dealer takes less than the whole stake.
    const isCounted = isByTheRules(line) && line.net !== -line.stake;
    return { ...data, early: early.includes(lineName(data)), chips: isCounted ? stacksFor(text(abs(line.net)), chips) : [] };
  };
  return {
    seat,
    bet: text(bet),
    insurance: insured ? text(insured.amount) : null,
    other_bets: others(round.bets),
    other_insurance: others(round.felt.insurance),
    hands: own(round.felt.hands).map(handAnswer),
    payouts: own(payouts).map(payoutAnswer),
    net: round.isOver ? text(sum(own(payouts).map(({ net }) => net))) : null,
  };
}
