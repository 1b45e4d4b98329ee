// Correcting the round's record, and looking back at the last rounds.

import { drawAdvice } from "./advice.js";
import { editBets } from "./bets.js";
import { drawCard, entryName, isCard, rulingNames } from "./cards.js";
import { button, h } from "./dom.js";
import { drawDealer, drawHands } from "./hands.js";
import { entryKeys, sheet, tell } from "./sheet.js";
import { betsOf } from "./spots.js";
import { _ } from "./text.js";

export async function lastRounds(table, title, ifNone = "") {
  const { status, data } = table.sending && table.lagging ? {} : await table.get("rounds/");
  if (status !== 200) tell(title, _("This needs the server. Until it is back, use Undo."));
  else if (!data.rounds.length) tell(title, `${_("This shift has had no round yet.")} ${ifNone}`);
  else return data.rounds;
}

function owner({ seat, hand, play }, round) {
  if (!seat) return isCard(play) ? _("Dealer") : "";
  const split = round.seats.find((each) => each.seat === seat)?.hands.length > 1;
  return split && hand ? _("Seat {seat}, hand {hand}", { seat, hand }) : _("Seat {seat}", { seat });
}

export async function fix(table, queue) {
  const [round] = (await lastRounds(table, _("Fix"))) ?? [];
  if (!round) return;
  const correct = (body) => queue.addFirst("corrections", body);
  const chosen = await sheet(_("Fix round {round}", { round: round.id }), (done) => {
    const stands = round.entries.filter((line) => line.hit).slice(-4).map((line) =>
      button(
        _("{who} stood before the {card}", { who: owner(line, round), card: entryName(line.play) }),
        () => done(() => correct({ correction: "insert", position: line.position, entry: "stand" })),
        "go",
      ),
    );
    const lines = round.entries.map((line) =>
      button(
        [h("small", owner(line, round)), " ", isCard(line.play) ? drawCard(line.play) : entryName(line.play)],
        () => done(() => change(table.state, round, line, correct)),
        "line",
      ),
    );
    return [
      stands.length > 0 && [h("h3", _("A forgotten stand")), h(".choices", stands)],
      h("h3", _("Or tap what is wrong")),
      h(".lines", button(_("Bets"), () => done(() => changeBets(table, queue, round)), "line"), lines),
    ];
  });
  chosen?.();
}

async function change(state, round, line, correct) {
  const { position } = line;
  const title = `${owner(line, round)} ${entryName(line.play)}`;
  const insert = async () => {
    const entry = await sheet(_("What came before it?"), (done) => [
      entryKeys(state, done),
      h(".choices", button(_("Someone was missed in the deal"), () => done("missed")), ...voidSeat(line, done)),
    ]);
    if (entry) correct({ correction: "insert", position, entry });
  };
  const chosen = await sheet(title, (done) => [
    h("h3", _("It was really")),
    entryKeys(state, (entry) => done(() => correct({ correction: "replace", position, entry }))),
    h(
      ".choices",
      button(_("Something came before it"), () => done(insert)),
      button(_("Delete it"), () => done(() => correct({ correction: "delete", position })), "stop"),
    ),
  ]);
  chosen?.();
}

function voidSeat({ seat }, done) {
  const label = _("Seat {seat} got no cards", { seat });
  return seat ? [button(`${label}: ${rulingNames()["void-seat"]}`, () => done(`void-seat:${seat}`))] : [];
}

export async function changeBets(table, queue, round, seat) {
  const after = await editBets(table.state, betsOf(round), seat, { label: _("Correct the bets") });
  if (after) queue.addFirst("corrections", { correction: "bets", bets: after });
}

export async function showRounds(table) {
  const rounds = await lastRounds(table, _("Last rounds"));
  const { chips } = table.state.equipment;
  const drawSeat = (seat, round) => {
    const payouts = seat.payouts.map((line) => ({ ...line, early: true }));
    return h(
      ".past-seat",
      h("small", _("Seat {seat}", { seat: seat.seat })),
      drawHands(seat, null, null, false),
      drawAdvice({ ...seat, payouts }, { ...round, change: [] }, 0, chips),
    );
  };
  const drawRound = (round) =>
    h(
      "section.past",
      { tabindex: 0, "aria-label": round.id },
      h("h3", round.id),
      h(
        ".past-seats",
        { dir: "ltr" },
        h(".past-seat", h("small", _("Dealer")), drawDealer(round.dealer, false)),
        round.seats.map((seat) => drawSeat(seat, round)),
      ),
    );
  if (rounds) sheet(_("Last rounds"), () => rounds.map(drawRound), "wide");
}
