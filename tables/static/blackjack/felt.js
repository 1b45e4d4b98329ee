// What lies on the table during a round: hands, wagers and the dealer's cards.

/** @import { Card } from "./cards.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Bet } from "./spots.js" */

import { count, points } from "./cards.js";
import { MAIN } from "./spots.js";

/** @typedef {{spot: string, bet: bigint, double: bigint, evenMoney: boolean, free: bigint}} Wager `free` is how much of the bet and the double the house has staked. */
/** @typedef {"open" | "stood" | "bust" | "natural" | "surrendered" | "rescued" | "bonus" | "void"} Standing */
/** @typedef {"deal" | "insurance" | "peek" | "decision" | "draw" | "suit" | "reveal" | "dealer" | "over"} Stage */
/** @typedef {{numbers: number[], total: number, doubled: boolean, split: boolean}} Look A hand as it once was. Its cards are given by number, since their suits may come later. */
/**
 * A hand is never changed in place, so copies of a felt may share it.
 * @typedef {object} Hand
 * @property {number} seat
 * @property {Wager[]} wagers The main bet first.
 * @property {Card[]} cards
 * @property {number} total
 * @property {boolean} soft
 * @property {Standing} standing
 * @property {boolean} split
 * @property {number} doubledOn How many cards it held when it doubled, or 0.
 * @property {number[]} numbers Each card's among its seat's, from 0, in the order in which they came.
 * @property {Look[]} matches Each time that it may have met a bonus that plays on.
 */

export const TURNING = ["peek", "reveal"]; // a card that is entered now has left the shoe already

/** What a win is paid on. @type {(wager: Wager) => bigint} */
export const riding = ({ bet, double }) => bet + double;

/** What the player stands to lose. @type {(wager: Wager) => bigint} */
export const stakeOf = (wager) => riding(wager) - wager.free;

/** @type {(seat: number, wagers: Wager[]) => Hand} */
export const emptyHand = (seat, wagers) => ({ seat, wagers, cards: [], total: 0, soft: false, standing: "open", split: false, doubledOn: 0, numbers: [], matches: [] });

/** This hand with these cards, closed if they leave nothing to decide. @param {Hand} hand @param {Card[]} cards @param {Rules} rules @param {number[]} numbers @returns {Hand} */
export function holding(hand, cards, rules, numbers) {
  const { split, doubledOn } = hand;
  const isEleven = split && isTenAce(cards.slice(0, 2), rules);
  const { total, soft } = count(cards, rules.double_ace_as_one || isEleven ? doubledOn : 0);
  /** @type {Standing} */
  let standing = "open";
  if (total > 21) {
    standing = "bust";
  } else if (total === 21 && cards.length === 2 && !split) {
    standing = "natural";
  } else if (total === 21) {
    const mayGoOn = soft && !doubledOn && (rules.hit_soft_21 || isEleven);
    standing = mayGoOn ? "open" : "stood";
  } else if (doubledOn && doubledOn < cards.length && !rules.rescue) {
    standing = "stood";
  }
  return { ...hand, cards, total, soft, standing, numbers };
}

/** @type {(hand: Hand) => Look} */
export const lookOf = ({ numbers, total, doubledOn, split }) => ({ numbers, total, doubled: doubledOn > 0, split });

/** @type {(hand: Hand, rules: Rules) => boolean} */
export const doublesAs11 = (hand, rules) => hand.split && isTenAce(hand.cards, rules);

/** @type {(hand: Hand) => boolean} */
export const isSplitAce = (hand) => hand.split && hand.cards[0][0] === "A";

/** @type {(hand: Hand, spot?: string) => Wager | undefined} */
export const wagerOn = (hand, spot = MAIN) => hand.wagers.find((wager) => wager.spot === spot);

/** This hand with one spot's wager replaced, or taken off. @type {(hand: Hand, spot: string, wager: Wager | null) => Hand} */
export const changing = (hand, spot, wager) => ({ ...hand, wagers: hand.wagers.flatMap((old) => (old.spot === spot ? (wager ?? []) : old)) });

/** @type {(cards: Card[], rules: Rules) => boolean} */
const isTenAce = (cards, rules) => rules.double_split_ten_ace && cards.map(points).join() === "10,1";

export class Felt {
  /** @type {Stage} */
  stage = "deal";
  turn = 0; // the hand that decides or draws
  /** @type {Bet[]} */
  insurance = [];
  /** Face up, the up card first. @type {Card[]} */
  dealer = [];
  /** While it lies face down. @type {Card | null} */
  hole = null;
  /** Null until the whole table can know. @type {boolean | null} */
  dealerBlackjack = null;
  /** A double or split that has yet to get a card. @type {string | null} */
  raised = null;
  isRuled = false; // a ruling has ended the round, whatever its cards say

  /** @param {Rules} rules @param {Hand[]} hands In playing order. @param {Bet[]} sideBets @param {number} engine */
  constructor(rules, hands, sideBets, engine) {
    this.rules = rules;
    this.hands = hands;
    this.sideBets = sideBets;
    this.engine = engine;
  }

  /** @returns {Felt} */
  copy() {
    return Object.assign(new Felt(this.rules, [], this.sideBets, this.engine), this, { hands: [...this.hands] });
  }

  /** How many of the dealer's cards lie face up while the players decide. */
  get cardsBeforePlayers() {
    return this.rules.second_card_after_insurance && this.dealer[0]?.[0] === "A" ? 2 : 1;
  }

  get wantsEarlyCard() {
    return this.stage === "dealer" && this.dealer.length < this.cardsBeforePlayers;
  }

  /** @param {number | undefined} seat */
  handsOf(seat) {
    return this.hands.filter((hand) => hand.seat === seat);
  }

  /** A hand's place among its seat's hands, from 1. @param {number} index */
  handNumber(index) {
    return index + 1 - this.hands.findIndex((hand) => hand.seat === this.hands[index].seat);
  }

  /** @param {number | undefined} seat */
  isVoid(seat) {
    return this.hands.some((hand) => hand.seat === seat && hand.standing === "void");
  }

  /** A seat's cards in the order in which they came, whichever hand has them now. @param {number} seat */
  cardsOf(seat) {
    const numbered = this.handsOf(seat).flatMap(({ cards, numbers }) => cards.map((card, place) => ({ card, number: numbers[place] })));
    return numbered.sort((a, b) => a.number - b.number).map(({ card }) => card);
  }

  cards() {
    return [...this.hands.flatMap((hand) => hand.cards), ...this.dealer, ...(this.hole ? [this.hole] : [])];
  }
}
