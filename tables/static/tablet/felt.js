// The felt as the dealer sees it: seat 1 on the left, the dealer's own cards nearest.

import { drawAdvice, drawAmount, payingOrder } from "./advice.js";
import { h, redraw } from "./dom.js";
import { drawDealer, drawHands } from "./hands.js";
import { asPaid } from "./past.js";
import { nameOn } from "./patrons.js";
import { onPress } from "./press.js";
import { makeRoom } from "./room.js";
import { isBehind, seatCount, USUAL_SEATS } from "./spots.js";
import { _, money } from "./text.js";

export class Felt {
  /** @param {import("./table.js").Table} table */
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
        behind: h("button.key.offer", { click: () => chooseBehind(number) }, _("Behind")),
        offers: { insure: offer("insure"), "even-money": offer("even-money") },
      };
      const hasBehind = table.state.other_spots.some(isBehind);
      const keys = h(".offers", Object.values(seat.offers), hasBehind && seat.behind);
      const named = { role: "group", "aria-label": _("Seat {seat}", { seat: number }) };
      const place = { "--drop": offset ** 2, "data-seat": number };
      return { ...seat, element: h(".seat", named, place, seat.spot, seat.hands, keys) };
    });
    this.dealer = h(".dealer", { role: "group", "aria-label": _("Dealer") });
    const seats = h(".seats", this.seats.map((seat) => seat.element));
    const style = count > USUAL_SEATS ? "crowded.many" : table.state.other_spots.length ? "crowded" : "";
    this.element = h(`.felt.${style}`, { dir: "ltr", "--half": Math.ceil(count / 2) }, seats, this.dealer);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  draw() {
    const { state, lagging, stop, offline } = this.table;
    const isTurnKnown = !lagging || (stop && !offline); // a refused tap is judged by whose turn it is
    const { next } = state;
    const round = state.round && (state.shift ? state.round : asPaid(state.round));
    const open = round?.status === "open";
    const order = payingOrder(round);
    const suitOf = (seat) => (isTurnKnown && next.suit?.seat === seat ? next.suit : null);
    this.element.classList.toggle("behind", lagging);
    for (const seat of this.seats) {
      const played = round?.seats.find((each) => each.seat === seat.number);
      const turn = isTurnKnown && open && next.seat === seat.number ? next.hand : null;
      seat.element.classList.toggle("turn", turn !== null);
      seat.element.classList.toggle("unplayed", !played);
      const [bet, ...more] = open && !lagging ? [played?.bet] : this.#nextBets(seat.number).map(({ amount }) => amount);
      this.#drawSpot(seat, bet, more.length);
      this.#drawOffers(seat, next.offers);
      const place = order.length > 1 ? order.indexOf(seat.number) + 1 : 0;
      redraw(seat.hands, [played, turn, turn && next.expects, suitOf(seat.number), place, lagging, round?.change], () => {
        if (!played) return [];
        const advice = !lagging && drawAdvice(played, round, place, state.equipment.chips);
        return [drawHands(played, { turn, expects: next.expects, suit: suitOf(seat.number) }, !lagging), advice];
      });
    }
    const turn = !lagging && open && !next.seat && ["card", "peek"].includes(next.expects);
    this.dealer.classList.toggle("turn", turn);
    redraw(this.dealer, [round?.dealer, round?.status, turn, suitOf(null)], () => round && drawDealer(round, turn, suitOf(null)?.place));
    this.#fit();
  }

  #fit() {
    makeRoom(this.element, this.seats.map((seat) => seat.element), this.dealer);
  }

  // Returns a seat's bets for the next round, with the main bet first.
  #nextBets(seat) {
    return (this.table.bets ?? []).filter((bet) => bet.seat === seat).sort((a, b) => Number(Boolean(a.spot)) - Number(Boolean(b.spot)));
  }

  #drawSpot({ spot, number }, bet, more) {
    spot.classList.toggle("empty", !bet);
    const who = nameOn(this.table, { seat: number });
    redraw(spot, [bet, more, who], () => [
      who ? h("small.who", `${number} · `, h("bdi", who)) : h("small", _("Seat {seat}", { seat: number })),
      bet && drawAmount(bet),
      more > 0 && h("small", `+${more}`),
    ]);
  }

  #drawOffers({ offers, behind, number }, offered) {
    const { lagging, stop, taps, state } = this.table;
    // With no forecast, the screen cannot know whether insurance is open, so the keys are always shown.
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
