// The felt as the dealer sees it: seat 1 on the left, the dealer's own cards nearest.

import { drawCard, drawStacks } from "./cards.js";
import { h, redraw } from "./dom.js";
import { onPress } from "./press.js";
import { isBehind, seatCount, spotNames } from "./spots.js";
import { _, money, sum, unsigned } from "./text.js";

export class Felt {
  constructor(table, { editBets, protect, chooseBehind }) {
    this.table = table;
    const count = seatCount(table.state);
    this.seats = Array.from({ length: count }, (_unused, index) => {
      const number = index + 1;
      const offset = count > 1 ? (2 * index) / (count - 1) - 1 : 0;
      const offer = (action) => onPress(h("button.key.offer"), () => protect(action, number));
      const seat = {
        number,
        spot: h("button.spot", { click: () => editBets(number) }),
        hands: h(".hands"),
        offers: { insure: offer("insure"), "even-money": offer("even-money") },
      };
      seat.behind = h("button.key.offer", { click: () => chooseBehind(number) }, _("Behind"));
      const hasBehind = table.state.other_spots.some(isBehind);
      seat.keys = h(".offers", Object.values(seat.offers), hasBehind && seat.behind);
      const named = { role: "group", "aria-label": _("Seat {seat}", { seat: number }) };
      const place = { "--drop": offset ** 2, "data-seat": number };
      seat.element = h(".seat", named, place, seat.spot, seat.hands, seat.keys);
      return seat;
    });
    this.dealer = h(".dealer", { role: "group", "aria-label": _("Dealer") });
    const seats = h(".seats", this.seats.map((seat) => seat.element));
    this.element = h(`.felt.${table.state.other_spots.length ? "crowded" : ""}`, { dir: "ltr" }, seats, this.dealer);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  draw() {
    const { state, lagging } = this.table;
    const { round, next } = state;
    const open = round?.status === "open";
    const due = round?.seats.filter(({ payouts }) => payouts.some((line) => !line.early)) ?? [];
    const order = due.length > 1 ? due.map(({ seat }) => seat).reverse() : [];
    this.element.classList.toggle("behind", lagging);
    for (const seat of this.seats) {
      const played = round?.seats.find((each) => each.seat === seat.number);
      const turn = !lagging && open && next.seat === seat.number ? next.hand : null;
      seat.element.classList.toggle("turn", turn !== null);
      const [bet, ...more] = open && !lagging ? [played?.bet] : this.#nextBets(seat.number).map(({ amount }) => amount);
      this.#drawSpot(seat, bet, more.length);
      this.#drawOffers(seat, next.offers);
      const place = open ? null : order.indexOf(seat.number) + 1;
      redraw(seat.hands, [played, turn, place, lagging, round?.change], () => {
        if (!played) return [];
        const advice = !lagging && drawAdvice(played, round, place, state.equipment.chips);
        return [drawHands(played, turn, next.expects, !lagging), advice];
      });
    }
    const turn = !lagging && open && !next.seat && ["card", "peek"].includes(next.expects);
    this.dealer.classList.toggle("turn", turn);
    redraw(this.dealer, [round?.dealer, turn], () => round && drawDealer(round.dealer, turn));
    this.#fit();
  }

  // Shrinks a crowded seat, so that nothing the dealer has to pay lies out of sight.
  #fit() {
    const box = (element) => element.getBoundingClientRect();
    for (const { hands } of this.seats) hands.style.zoom = 1;
    const [felt, dealer] = [box(this.element), box(this.dealer)];
    const zooms = this.seats.map(({ hands, keys }) => {
      const below = this.element.matches(".crowded") ? box(keys).height : 0;
      const own = box(hands);
      const floor = own.left < dealer.right && own.right > dealer.left ? dealer.top : felt.bottom - 10;
      return Math.max(0.45, Math.min(1, (floor - below - own.top) / (own.height || 1)));
    });
    this.seats.forEach(({ hands }, index) => (hands.style.zoom = zooms[index]));
  }

  // The main one first.
  #nextBets(seat) {
    return (this.table.bets ?? []).filter((bet) => bet.seat === seat).sort((a, b) => Boolean(a.spot) - Boolean(b.spot));
  }

  #drawSpot({ spot, number }, bet, more) {
    spot.classList.toggle("empty", !bet);
    redraw(spot, [bet, more], () => [
      h("small", _("Seat {seat}", { seat: number })),
      bet && h("b", money(bet)),
      more > 0 && h("small", `+${more}`),
    ]);
  }

  #drawOffers({ offers, behind, number }, offered) {
    const { lagging, stop, taps, state } = this.table;
    // Nobody knows what the real table has come to, so the keys must be there in case.
    const unknown = lagging && (!stop || taps.length > 1) && this.#nextBets(number).length > 0;
    const choices = unknown ? this.#nextBets(number) : offered.filter(({ seat }) => seat === number);
    behind.classList.toggle("absent", !choices.some(isBehind));
    for (const [action, key] of Object.entries(offers)) {
      const blind = unknown && state.equipment.offers.includes(action);
      key.classList.toggle("blind", blind);
      const offer = offered.find((each) => each.seat === number && each.action === action && each.spot === "main");
      const amount = !blind && offer ? money(offer.amount) : "";
      key.classList.toggle("absent", !offer && !blind);
      const label = action === "insure" ? _("Insure") : _("Even money?");
      redraw(key, amount, () => [label, amount && h("b", ` ${amount}`)]);
    }
  }
}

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

const outcomes = () => ({ win: _("Pay"), lose: _("Take"), push: _("Push"), void: _("Return") });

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

// What to do with this seat's chips. `place` is its turn in the paying order.
export function drawAdvice(seat, round, place, chips) {
  const changes = round.change.filter((each) => each.seat === seat.seat).map((change) => {
    const owed = !change.net.startsWith("-");
    const label = [change.spot !== "main" && h("small", spotNames()[change.spot]), owed ? _("Pay out") : _("Take back")];
    return tag(owed ? "win" : "lose", label, change.net, drawStacks(change.chips, chips));
  });
  if (changes.length) return h(".advice", changes);
  const groups = new Map();
  for (const line of seat.payouts) {
    const done = line.early || round.change.length > 0;
    const name = [line.spot, line.kind, line.outcome, done].join();
    groups.set(name, [...(groups.get(name) ?? []), { ...line, done }]);
  }
  // A split that is still being played needs the room more than a side bet's chips do.
  const splitting = round.status === "open" && seat.hands.length > 1 && seat.other_bets.length > 0;
  const tags = [...groups.values()].map((lines) => drawLines(lines, !splitting && chips));
  return h(".advice", place > 0 && !round.change.length && h("span.place", place), tags);
}

function drawLines(lines, chips) {
  const [{ spot, kind, outcome, done }] = lines;
  const amount = sum(...lines.map((line) => unsigned(outcome === "void" ? line.stake : line.net)));
  const kinds = { insurance: _("Insurance"), "even-money": _("Even money"), "as-paid": _("As paid") };
  const what = [spotNames()[spot], kinds[kind]].filter(Boolean).join(", ");
  if (kind === "mispay") {
    const label = { win: _("Overpaid"), lose: _("Underpaid") }[outcome] ?? _("Mispay, put right");
    return tag("done", label, outcome !== "push" && amount);
  }
  const over = done || ["as-paid", "paid-before-void"].includes(kind);
  const past = { win: _("Paid"), lose: _("Taken"), push: _("Push"), void: _("Returned") };
  const counts = new Map();
  for (const { value, count } of lines.flatMap((line) => line.chips)) {
    counts.set(value, (counts.get(value) ?? 0) + count);
  }
  const stacks = [...counts].map(([value, count]) => ({ value, count }));
  return tag(
    over ? "done" : outcome,
    [what && h("small", what), (over ? past : outcomes())[outcome]],
    outcome !== "push" && amount,
    !over && chips && drawStacks(stacks, chips),
  );
}

const tag = (style, label, amount, stacks) =>
  h(`.tag.${style}`, h("span", { dir: "auto" }, label, amount && h("b", ` ${money(unsigned(amount))}`)), stacks);
