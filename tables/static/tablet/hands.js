// Drawing the hands of a seat, and the dealer's.

import { outcomes } from "./advice.js";
import { drawCard } from "./cards.js";
import { h } from "./dom.js";
import { spotName } from "./spots.js";
import { _, money, unsigned } from "./text.js";

function totalOf({ total, soft, standing }) {
  const words = {
    natural: _("Blackjack"),
    bust: _("Bust {total}", { total }),
    surrendered: _("Surrendered"),
    rescued: _("Rescued"),
    bonus: _("Bonus on {total}", { total }),
    void: _("Void"),
  };
  return words[standing] ?? (soft && total < 21 ? _("Soft {total}", { total }) : total || "");
}

// `asked` is the place of the card whose suit is wanted, if there is one.
function drawCards(cards, wanted, asked) {
  const drawn = cards.map(drawCard);
  drawn[asked]?.classList.add("asked");
  return h(".cards", drawn, wanted && h("span.card.wanted"));
}

const drawFree = (amount) => h("small.free", { dir: "auto" }, _("Free {amount}", { amount: money(amount) }));

// The second argument has the hand in turn, what it expects and the suit that is wanted, where they are this seat's.
export function drawHands(seat, { turn = null, expects = null, suit = null }, withResults) {
  const many = seat.hands.length > 1;
  // A bonus that is paid beside a hand's own result leaves its stake in play.
  const result = (spot, hand) => seat.payouts.find((line) => line.spot === spot && line.hand === hand && line.kind !== "bonus");
  const hands = seat.hands.map((hand, index) => {
    const inTurn = turn === index + 1;
    const line = withResults && many && result("main", index + 1);
    const isAtRisk = Number(hand.stake) > 0 && hand.standing !== "rescued";
    const stake = isAtRisk && (many || hand.stake !== seat.bet) && money(hand.stake);
    return h(
      `.hand.${inTurn ? "turn" : ""}.${many ? "small" : ""}`,
      drawCards(hand.cards, inTurn && expects === "card", suit?.hand === index + 1 && suit.place),
      h(
        ".total",
        inTurn && h("span.mark", _("Next")),
        h("b", { dir: "auto" }, totalOf(hand)),
        line
          ? h("small", outcomes()[line.outcome], Number(line.net) !== 0 && ` ${money(unsigned(line.net))}`)
          : stake && h("small.stake", stake),
        hand.free && drawFree(hand.free),
      ),
      hand.other_stakes.filter(({ spot }) => !result(spot, index + 1)).map(drawOther),
    );
  });
  const insured = seat.insurance && _("Insured {amount}", { amount: money(seat.insurance) });
  const riding = seat.hands[0].other_stakes.map(({ spot }) => spot);
  const sides = seat.other_bets.filter(({ spot }) => !riding.includes(spot) && !result(spot, null));
  const insuredBehind = seat.other_insurance.filter(({ spot }) => !result(spot, null)).map(({ spot, amount }) =>
    h("small.insured", `${spotName(spot)}: ${_("Insured {amount}", { amount: money(amount) })}`),
  );
  return [hands, sides.map(drawOther), insured && h("small.insured", insured), insuredBehind];
}

const drawOther = ({ spot, amount, free }) =>
  h("small.other", { dir: document.dir }, h("bdi", spotName(spot)), ": ", Number(amount) > 0 && money(amount), free && [" ", drawFree(free)]);

// `asked` is the place of the card whose suit is wanted, if there is one.
export function drawDealer({ dealer, seats }, turn, asked) {
  const pushes = seats.some(({ payouts }) => payouts.some(({ reason }) => reason === "dealer-22"));
  const standing = dealer.total > 21 && !pushes ? "bust" : "open";
  return [
    drawCards(dealer.cards, turn && !dealer.cards.includes("??"), asked),
    h(".total", turn && h("span.mark", _("Next")), h("b", { dir: "auto" }, totalOf({ ...dealer, standing }))),
  ];
}
