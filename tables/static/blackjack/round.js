// A round: it takes entries one at a time, and either refuses one or carries it out whole.

/** @import { Card } from "./cards.js" */
/** @import { Act, Entry } from "./entries.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Payout } from "./settlement.js" */
/** @import { Shoe } from "./shoe.js" */
/** @import { Bet } from "./spots.js" */

import { FACE_DOWN, isBlackjack } from "./cards.js";
import * as choices from "./choices.js";
import { ACTIONS, isCard } from "./entries.js";
import { emptyHand, Felt, TURNING } from "./felt.js";
import { Malformed, Refusal } from "./refusals.js";
import { ENGINE_VERSION, SEATS } from "./rules.js";
import * as rulings from "./rulings.js";
import { decided } from "./settlement.js";
import * as shoes from "./shoe.js";
import { formatAddress, inOrder, isSide, MAIN, RIDING } from "./spots.js";
import * as suits from "./suits.js";
import * as turns from "./turns.js";

// In the order of the deal, a number is a hand's index; these two are the dealer's cards.
const UP = -1;
const HOLE = -2;
/** @type {Record<string, number[][]>} */
const DEALERS_CARDS = { none: [[UP], []], "after-up": [[UP], [HOLE]], "before-up": [[HOLE], [UP]] };

export class Round {
  /** As they stand after any corrections. @type {Entry[]} */
  entries = [];
  steps = 0;
  /** The payouts, if a ruling ended the round. @type {Payout[] | null} */
  closing = null;
  /** @type {Act[]} */
  mispays = [];

  /** @param {Bet[]} bets @param {Felt} felt @param {Shoe} shoe @param {number[]} deal Who is still owed a card of the deal. */
  constructor(bets, felt, shoe, deal) {
    this.bets = bets;
    this.felt = felt;
    this.shoe = shoe;
    this.firstShoe = shoe; // as the round found it
    this.deal = deal;
  }

  /** @param {Rules} rules @param {Bet[]} bets @param {Shoe} shoe @param {number} engine */
  static begin(rules, bets, shoe = shoes.FRESH, engine = ENGINE_VERSION) {
    if (engine > ENGINE_VERSION) throw new Malformed(`This needs engine version ${engine}.`);
    const placed = inOrder(bets);
    checkBets(placed, rules);
    /** @param {number} seat */
    const riding = (seat) => placed.filter((bet) => bet.seat === seat && RIDING.includes(bet.spot));
    const hands = placed
      .filter(({ spot }) => spot === MAIN)
      .map(({ seat }) => emptyHand(seat, riding(seat).map(({ spot, amount }) => ({ spot, bet: amount, double: 0n, evenMoney: false, free: 0n }))));
    const felt = new Felt(rules, hands, placed.filter(({ spot }) => isSide(spot)), engine);
    const [first, second] = DEALERS_CARDS[rules.hole_card];
    return new Round(placed, felt, shoe, [...hands.keys(), ...first, ...hands.keys(), ...second]);
  }

  /** A round with no entries yet, under this one's rules and version of the engine. @param {Bet[]} bets @param {Shoe} [shoe] */
  afresh(bets, shoe) {
    return Round.begin(this.rules, bets, shoe, this.felt.engine);
  }

  /** @returns {Round} */
  copy() {
    return Object.assign(new Round(this.bets, this.felt, this.shoe, this.deal), this, { felt: this.felt.copy() });
  }

  get rules() {
    return this.felt.rules;
  }

  /** The dealer's cards as anyone may see them, the up card first. */
  dealerShows() {
    const { dealer, hole } = this.felt;
    return hole ? [...dealer, this.isOver ? hole : FACE_DOWN] : dealer;
  }

  get isOver() {
    return this.felt.stage === "over" && !suits.wanted(this.felt).length;
  }

  get isVoid() {
    return this.felt.hands.every((hand) => hand.standing === "void");
  }

  get wantsHoleCard() {
    return this.felt.stage === "deal" && this.deal[0] === HOLE;
  }

  /** A line for each wager that is decided. */
  payouts() {
    const due = this.closing ?? decided(this.felt);
    return [...due, ...rulings.mispayLines(due, this.mispays)];
  }

  /** Why this entry would be refused, or null if it would be accepted. @param {Entry} entry @returns {Refusal | null} */
  objection(entry) {
    const isDrawn = !TURNING.includes(this.felt.stage);
    return this.outOfOrder(entry) ?? (isCard(entry) ? shoes.objection(this.shoe, entry, this.rules, isDrawn) : null);
  }

  /** Why this entry cannot come now, whatever the shoe holds. @param {Entry} entry @returns {Refusal | null} */
  outOfOrder(entry) {
    if (isCard(entry)) return this.misplaced(entry);
    if (ACTIONS.includes(entry.name)) return choices.objection(this.felt, entry);
    if (entry.name === "accept-card" && entry.card) {
      const refusal = this.misplaced(entry.card);
      return refusal?.code === "contradicts-peek" ? null : refusal;
    }
    if (entry.name === "missed" && (this.felt.stage !== "deal" || this.deal.length < 2)) {
      return new Refusal("cannot-skip", "Only a card of the deal, with more to follow, is missed.");
    }
    return rulings.objection(this.felt, entry, this.closing !== null);
  }

  /** @param {Card} card @returns {Refusal | null} */
  misplaced(card) {
    const { felt } = this;
    if (["insurance", "suit", "over"].includes(felt.stage)) return choices.outOfTurn(felt);
    if (card === FACE_DOWN && !this.wantsHoleCard) return new Refusal("face-up-needed", "Only the hole card is dealt face down.");
    if (felt.stage === "decision") return choices.objection(felt, { name: "hit" });
    if (felt.stage === "peek" && !isBlackjack(felt.dealer[0], card)) {
      return new Refusal("peek-needed", "Enter the hole card now only if it makes blackjack.");
    }
    if (felt.stage === "reveal" && felt.dealerBlackjack === false && isBlackjack(felt.dealer[0], card)) {
      return new Refusal("contradicts-peek", "That makes blackjack, but the peek found none. Call a supervisor.");
    }
    return null;
  }

  /** @param {Entry} entry @throws {Refusal} */
  play(entry) {
    const refusal = this.objection(entry);
    if (refusal) throw refusal;
    this.steps += 1;
    this.carryOut(entry);
  }

  /** Play an entry that is known to be in order. @param {Entry} entry */
  carryOut(entry) {
    this.entries = [...this.entries, entry];
    if (isCard(entry)) this.#place(entry);
    else if (ACTIONS.includes(entry.name)) turns.act(this.felt, entry);
    else this.#rule(entry);
  }

  /** @param {Act} ruling */
  #rule(ruling) {
    const { name, card, seat } = ruling;
    if (["burn", "hold"].includes(name)) this.shoe = shoes.setAside(this.shoe, ruling);
    else if (["reshuffle", "shoe-changed"].includes(name)) this.shoe = { dealt: this.felt.cards().length, held: null };
    else if (name === "accept-card" && card) this.#place(card);
    else if (name === "missed") this.deal = [...this.deal.slice(1), this.deal[0]];
    else if (name === "void-seat") this.#voidSeat(seat);
    else if (rulings.MISPAYS.includes(name)) this.mispays = [...this.mispays, ruling];
    else [this.closing, this.mispays] = [rulings.close(this.felt, ruling), name === "void-payouts-stand" ? this.mispays : []];
  }

  /** @param {number | undefined} seat */
  #voidSeat(seat) {
    const { felt } = this;
    rulings.voidSeat(felt, seat);
    this.mispays = this.mispays.filter((mispay) => mispay.seat !== seat);
    if (felt.stage !== "deal") return;
    this.deal = this.deal.filter((place) => place < 0 || felt.hands[place].seat !== seat);
    if (this.isVoid) felt.stage = "over";
    else if (!this.deal.length) turns.afterDeal(felt);
  }

  /** @param {Card} card */
  #place(card) {
    const { felt } = this;
    if (!TURNING.includes(felt.stage)) this.shoe = shoes.drawn(this.shoe);
    if (felt.stage === "deal") {
      this.#deal(card);
    } else if (["decision", "draw"].includes(felt.stage)) {
      turns.give(felt, felt.turn, card);
      turns.nextHand(felt);
    } else {
      turns.dealerTakes(felt, card);
    }
  }

  /** @param {Card} card */
  #deal(card) {
    const [place, ...rest] = this.deal;
    this.deal = rest;
    if (place === UP) this.felt.dealer = [card];
    else if (place === HOLE) this.felt.hole = card;
    else turns.give(this.felt, place, card);
    if (!rest.length) turns.afterDeal(this.felt);
  }
}

/** @param {Bet[]} bets @param {Rules} rules @throws {Refusal} */
function checkBets(bets, rules) {
  if (!bets.length) throw new Refusal("no-bets", "A round needs at least one bet.");
  const taken = new Set();
  for (const { seat, spot, amount } of bets) {
    if (seat < 1 || seat > SEATS) throw new Refusal("no-such-seat", "There is no seat {seat}.", { seat });
    if (taken.has(formatAddress(seat, spot))) throw new Refusal("seat-taken", "Seat {seat} has two bets.", { seat });
    if (!rules.spots.includes(spot)) throw new Refusal("not-offered", "Seat {seat} has a bet that is not offered.", { seat });
    if (spot !== MAIN && !taken.has(formatAddress(seat))) throw new Refusal("no-main-bet", "Seat {seat} needs a main bet first.", { seat });
    const refusal = choices.notInChips(amount, rules);
    if (refusal) throw refusal;
    taken.add(formatAddress(seat, spot));
  }
}
