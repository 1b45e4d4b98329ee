// A small picture of a round that is not on the felt: an earlier one, or one as a fix would leave it.

import { drawAdvice } from "./advice.js";
import { h } from "./dom.js";
import { drawDealer, drawHands } from "./hands.js";
import { sheet } from "./sheet.js";
import { _ } from "./text.js";

// Until the server has given a round its id, it goes by the time of its Deal.
export const roundName = (id) => (id.startsWith("~") ? new Date(id.split("~")[1]).toTimeString().slice(0, 8) : id);

export function drawRound(round, chips) {
  const drawSeat = (seat) =>
    h(
      ".past-seat",
      { "data-past-seat": seat.seat },
      h("small", _("Seat {seat}", { seat: seat.seat })),
      drawHands(seat, {}, false),
      drawAdvice(seat, round, 0, chips),
    );
  const dealer = h(".past-seat", h("small", _("Dealer")), drawDealer(round, false));
  return h(".past-seats", { dir: "ltr" }, dealer, round.seats.map(drawSeat));
}

// Returns the round with every payout marked as made.
export function asPaid(round) {
  const seats = round.seats.map((seat) => ({ ...seat, payouts: seat.payouts.map((line) => ({ ...line, early: true })) }));
  return { ...round, seats, change: [] };
}

export const droppedNote = ({ dropped }) =>
  dropped > 0 && _("Entries that no longer fit: {count}. Check the felt.", { count: dropped });

// Shows the last round's new payouts in a sheet, since the felt has the next round's bets by now.
export function showCorrectedRound({ previous_round: round, equipment }) {
  const title = _("The last round now pays this");
  const note = droppedNote(round);
  const draw = () => [note && h("p.trouble", note), h("section.past", { tabindex: 0, "aria-label": roundName(round.id) }, drawRound(round, equipment.chips))];
  return sheet(title, draw, "wide");
}
