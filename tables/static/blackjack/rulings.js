// What a ruling does to the money: voids, a round closed as paid, and mispays.

/** @import { Act } from "./entries.js" */
/** @import { Felt } from "./felt.js" */
/** @import { Payout } from "./settlement.js" */

import { stakeOf } from "./felt.js";
import { sum } from "./money.js";
import { Refusal } from "./refusals.js";
import { allDecided, decided, wagerOf } from "./settlement.js";
import { MAIN } from "./spots.js";
import * as suits from "./suits.js";
import { nextHand } from "./turns.js";

const CLOSINGS = ["void", "void-payouts-stand", "as-paid"];
export const MISPAYS = ["mispay", "mispay-put-right"];

/** @param {Felt} felt @param {Act} ruling @param {boolean} closed @returns {Refusal | null} */
export function objection(felt, { name, seat, nets = [] }, closed) {
  const [hand] = felt.handsOf(seat);
  if (seat && !hand) return new Refusal("empty-seat", "Seat {seat} has no bet.", { seat });
  if (closed && [...CLOSINGS, "void-seat"].includes(name)) return new Refusal("already-ruled", "A ruling has closed this round. Undo it first.");
  if (name === "void-seat" && hand.standing === "void") return new Refusal("already-ruled", "Seat {seat} is already void.", { seat });
  if (MISPAYS.includes(name) && (felt.stage !== "over" || suits.wanted(felt).length)) return new Refusal("round-open", "Record a mispay once the round is over.");
  const seats = [...new Set(felt.hands.map((each) => each.seat))];
  if (name === "as-paid" && nets.map((each) => each.seat).join() !== seats.join()) return new Refusal("wrong-seats", "Give one net for each seat that has a bet.");
  return null;
}

/** Take a seat out of play, and move on if the round was waiting because of it. @param {Felt} felt @param {number | undefined} seat */
export function voidSeat(felt, seat) {
  const wasInTurn = felt.hands[felt.turn].seat === seat;
  felt.hands = felt.hands.map((hand) => (hand.seat === seat ? { ...hand, standing: "void" } : hand));
  if (["decision", "draw", "suit"].includes(felt.stage) && wasInTurn) nextHand(felt);
  else if (felt.stage !== "deal" && allDecided(felt)) felt.stage = "over";
}

/** End the round. Returns its payouts, which the felt no longer decides. @param {Felt} felt @param {Act} ruling @returns {Payout[]} */
export function close(felt, { name, nets = [] }) {
  const standing = name === "void-payouts-stand" ? decided(felt).filter((line) => line.reason !== "void") : [];
  [felt.stage, felt.isRuled] = ["over", true];
  if (name === "as-paid") return nets.map(({ seat, amount }) => asPaid(felt, seat, amount));
  felt.hands = felt.hands.map((hand) => ({ ...hand, standing: "void" }));
  return decided(felt).map((line) => {
    const made = standing.find((each) => wagerOf(each) === wagerOf(line));
    return made ? { ...made, kind: "paid-before-void" } : line;
  });
}

/** How far each seat's real payment lies from what was due. A seat's last ruling counts. @param {Payout[]} due @param {Act[]} mispays @returns {Payout[]} */
export function mispayLines(due, mispays) {
  return [...new Map(mispays.map((ruling) => [ruling.seat ?? 0, ruling]))].map(([seat, { name, amount = 0n }]) => {
    const over = amount - sum(due.filter((line) => line.seat === seat).map((line) => line.net));
    return { seat, spot: MAIN, kind: "mispay", hand: null, stake: 0n, reason: name, net: name === "mispay" ? over : 0n };
  });
}

/** @param {Felt} felt @param {number} seat @param {bigint} net @returns {Payout} */
function asPaid(felt, seat, net) {
  const others = [...felt.insurance, ...felt.sideBets].filter((bet) => bet.seat === seat).map((bet) => bet.amount);
  const stake = sum([...felt.handsOf(seat).flatMap((hand) => hand.wagers.map(stakeOf)), ...others]);
  return { seat, spot: MAIN, kind: "as-paid", hand: null, stake, reason: "as-paid", net };
}
