// Drawing the hands of a seat, and the dealer's.

import { outcomes } from "./advice.js";
import { drawCard } from "./cards.js";
import { h } from "./dom.js";
import { spotNames } from "./spots.js";
import { _, money, unsigned } from "./text.js";

function totalOf({ total, soft, standing }) {
  const words = {
    natural: _("Blackjack"),
    bust: _("Bust {total}", { total }),
    surrendered: _("Surrendered"),
    "triple-seven": "7-7-7",
    void: _("Void"),
  };
  return words[standing] ?? (soft && total < 21 ? _("Soft {total}", { total }) : total || "");
}

function drawCards(cards, wanted) {
  return h(".cards", cards.map(drawCard), wanted && h("span.card.wanted"));
}

export function drawHands(seat, turn, expects, withResults) {
  const many = seat.hands.length > 1;
  const isPaid = (spot, hand) => seat.payouts.some((line) => line.spot === spot && line.hand === hand);
  const hands = seat.hands.map((hand, index) => {
    const inTurn = turn === index + 1;
    const line = withResults && many && seat.payouts.find((each) => each.hand === index + 1 && each.spot === "main");
    const stake = (many || hand.stake !== seat.bet) && money(hand.stake);
    return h(
      `.hand.${inTurn ? "turn" : ""}.${many ? "small" : ""}`,
      drawCards(hand.cards, inTurn && expects === "card"),
      h(
        ".total",
        inTurn && h("span.mark", _("Next")),
        h("b", { dir: "auto" }, totalOf(hand)),
        line
          ? h("small", outcomes()[line.outcome], Number(line.net) !== 0 && ` ${money(unsigned(line.net))}`)
          : stake && h("small.stake", stake),
      ),
      hand.other_stakes.filter(({ spot }) => !isPaid(spot, index + 1)).map(drawOther),
    );
  });
  const insured = seat.insurance && _("Insured {amount}", { amount: money(seat.insurance) });
  const riding = seat.hands[0].other_stakes.map(({ spot }) => spot);
  const sides = seat.other_bets.filter(({ spot }) => !riding.includes(spot) && !isPaid(spot, null));
  const insuredBehind = seat.other_insurance.filter(({ spot }) => !isPaid(spot, null)).map(({ spot, amount }) =>
    h("small.insured", `${spotNames()[spot]}: ${_("Insured {amount}", { amount: money(amount) })}`),
  );
  return [hands, sides.map(drawOther), insured && h("small.insured", insured), insuredBehind];
}

const drawOther = ({ spot, amount }) => h("small.other", { dir: "auto" }, `${spotNames()[spot]}: ${money(amount)}`);

export function drawDealer(dealer, turn) {
  const standing = dealer.total > 21 ? "bust" : "open";
  return [
    drawCards(dealer.cards, turn && !dealer.cards.includes("??")),
    h(".total", turn && h("span.mark", _("Next")), h("b", { dir: "auto" }, totalOf({ ...dealer, standing }))),
  ];
}
