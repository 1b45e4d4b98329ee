// Comparing the payouts that the dealer was shown with the server's, and saying where they differ.

import { button, h } from "./dom.js";
import { sheet } from "./sheet.js";
import { _, money, negated, sum, unsigned } from "./text.js";

const roundsOf = ({ previous_round, round }) => [previous_round, round].filter(Boolean);
const netOf = (seat) => sum("0", ...(seat?.payouts ?? []).map(({ net }) => net));
const netsOf = ({ seats }) => seats.filter(({ payouts }) => payouts.length).map((seat) => ({ seat: seat.seat, net: netOf(seat) }));

// Returns the round whose payouts a tap has changed, with each seat's net, or undefined if none changed.
export function newlyShown(before, after) {
  const earlier = ({ id }) => roundsOf(before).find((each) => each.id === id) ?? { seats: [] };
  const round = roundsOf(after).find((each) => JSON.stringify(netsOf(each)) !== JSON.stringify(netsOf(earlier(each))));
  return round && { round: round.id, nets: netsOf(round) };
}

// Compares a round once the server has all its taps. Returns what to report, if a seat's net differs.
export function compareWithServer(table) {
  const { shown, confirmed, taps } = table;
  const id = table.realId(shown.round);
  const round = roundsOf(confirmed).find((each) => each.id === id);
  const later = taps.find((tap) => tap.shown)?.shown;
  if ((round?.status === "open" && taps.length) || (later && table.realId(later.round) === id)) return;
  table.shown = null;
  const seats = (round ? shown.nets : []).map(({ seat, net }) => ({ seat, net, due: netOf(round.seats.find((each) => each.seat === seat)) }));
  const differing = seats.filter(({ net, due }) => Number(sum(net, negated(due))) !== 0);
  table.disagreements.push(...differing.map((each) => ({ ...each, round: id })));
  return differing.length > 0 && { round: id, shown: differing.map(({ seat, net }) => ({ seat, net })) };
}

export function describeDisagreement({ round, seat, net, due }) {
  const over = sum(net, negated(due));
  const values = { round, seat, amount: money(unsigned(over)) };
  return Number(over) > 0
    ? _("Round {round}, seat {seat}: the screen gave the player {amount} too much.", values)
    : _("Round {round}, seat {seat}: the screen gave the player {amount} too little.", values);
}

export async function showDisagreements(table) {
  const listed = [...table.disagreements];
  const isRead = await sheet(_("The server pays otherwise"), (done) => [
    listed.map((each) => h("p", describeDisagreement(each))),
    h("p", _("Put it right if the player is still here. It is in the shift's report either way.")),
    button(_("OK"), () => done(true), "go"),
  ]);
  if (!isRead) return;
  table.disagreements.splice(0, listed.length);
  table.changed();
}
