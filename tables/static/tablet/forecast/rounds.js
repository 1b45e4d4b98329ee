// A round as the table knows it: the engine's own, and what no undo makes the table forget.
// It is the twin of `RecordedRound` on the server.

import { FACE_DOWN, points } from "../../blackjack/cards.js";
import { after } from "../../blackjack/corrections.js";
import { knowing, NOTHING_KNOWN } from "../../blackjack/hindsight.js";
import { parseAmount } from "../../blackjack/money.js";
import { parseStep } from "../../blackjack/notation.js";
import { Round } from "../../blackjack/round.js";
import { parseRules } from "../../blackjack/rules.js";
import { asData } from "../../blackjack/settlement.js";
import { MAIN } from "../../blackjack/spots.js";
import { betsOf } from "../spots.js";

export const placed = (bets, decimals) => bets.map(({ seat, amount, spot }) => ({ seat, amount: parseAmount(amount, decimals), spot: spot ?? MAIN }));

// Returns a string that tells one payout line from another.
export const lineName = ({ seat, spot, kind, hand, stake, reason, net, free = "", line = "" }) => [seat, spot, kind, hand, stake, reason, net, free, line].join();

export const begun = (id, round, onFelt) => ({
  id,
  round,
  onFelt, // whether it came from the present shoe
  payouts: [],
  shown: [], // the payouts before each correction and ruling, once a card had been out
  justChanged: false,
  dropped: 0,
  early: [], // once the last card is out: the names of the lines that were decided before it
  peeked: false,
  turned: false,
  hasHadACard: false,
  known: NOTHING_KNOWN, // from the record as it stood before each correction and ruling
  undoneAlone: false,
  lastCardTime: null, // if the last step was a card
});

// Builds a round from the server's answer. It keeps that answer until it is played on.
export function confirmedRound(answer, basis, posted) {
  const { decimals } = posted;
  const rules = basis.rules ? parseRules(basis.rules, decimals) : posted;
  const round = Round.begin(rules, placed(betsOf(answer), decimals), basis.first_shoe, basis.engine);
  for (const entry of basis.entries) round.carryOut(parseStep(entry, decimals));
  Object.assign(round, { steps: answer.step, shoe: basis.shoe });
  return {
    ...begun(answer.id, round, basis.on_felt),
    answer,
    payouts: round.payouts(),
    early: basis.early.map(lineName),
    shown: basis.shown,
    peeked: basis.peeked,
    turned: basis.turned,
    hasHadACard: basis.has_had_a_card,
    known: { cards: basis.known_cards, stakes: basis.known_stakes },
    undoneAlone: basis.undone_alone,
    lastCardTime: basis.last_card_time && Date.parse(basis.last_card_time),
  };
}

export function playing(before, step, { isChange = false, cardTime = null } = {}) {
  const { round, dropped } = after(before.round, step);
  const { felt } = round;
  const isPlayed = felt.stage === "over";
  const paid = () => before.payouts.map((line) => asData(line, round.rules.decimals));
  return {
    ...before,
    answer: undefined,
    round,
    payouts: round.payouts(),
    shown: isChange && before.hasHadACard ? [...before.shown, paid()] : before.shown,
    justChanged: isChange,
    dropped: dropped.length,
    early: !isPlayed ? [] : before.round.felt.stage === "over" ? before.early : paid().map(lineName),
    peeked: before.peeked || (felt.dealerBlackjack !== null && [1, 10].includes(points(felt.dealer[0]))),
    turned: before.turned || felt.dealer.length > felt.cardsBeforePlayers || (isPlayed && ![null, FACE_DOWN].includes(felt.hole)),
    hasHadACard: before.hasHadACard || felt.cards().length > 0,
    known: isChange ? knowing(before.known, before.round) : before.known,
    lastCardTime: cardTime,
  };
}
