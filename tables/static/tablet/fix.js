// Correcting the round's record, and looking back at the last rounds.

import { isCardName } from "../blackjack/cards.js";
import { editBets } from "./bets.js";
import { drawCard, entryName, rulingNames, SUITS } from "./cards.js";
import { button, h } from "./dom.js";
import { asPaid, drawRound, roundName } from "./past.js";
import { correct, drawReading, preview, reopening } from "./preview.js";
import { entryKeys, sheet, tell } from "./sheet.js";
import { betsOf } from "./spots.js";
import { _ } from "./text.js";

export async function lastRounds(table, title, ifNone = "") {
  const { data } = !table.goesByForecast && (await table.caughtUp()) ? await table.get("rounds/") : {};
  const rounds = data?.rounds ?? (table.isAssisted && table.forecast.lastRounds());
  if (!rounds) tell(title, _("This needs the server. Until it is back, use Undo."));
  else if (!rounds.length) tell(title, `${_("This shift has had no round yet.")} ${ifNone}`);
  else return rounds;
}

function owner({ seat, hand, play }, round) {
  if (!seat) return isCardName(play) ? _("Dealer") : "";
  const split = round.seats.find((each) => each.seat === seat)?.hands.length > 1;
  return split && hand ? _("Seat {seat}, hand {hand}", { seat, hand }) : _("Seat {seat}", { seat });
}

// Opens the Fix sheet. Until the new round has a card, it shows the round before.
export async function fix(table, queue) {
  const rounds = await lastRounds(table, _("Fix"));
  if (!rounds) return;
  const { state } = table;
  const previous = rounds.find(({ id }) => table.realId(id) === state.previous_round?.id);
  const round = previous ?? rounds[0];
  const stands = await forgottenStands(table, round);
  const save = (body) => correct(table, queue, { ...body, round: round.id });
  const named = { round: roundName(round.id) };
  const title = previous ? _("Fix the last round, {round}", named) : _("Fix round {round}", named);
  const draw = (done) => {
    const key = (label, action, style) => button(label, () => done(action), style);
    const drawStand = ({ label, body, result }) =>
      drawReading(key(label, () => queue.addFirst("corrections", body), "go"), result, state, "brief");
    const drawLine = (line) =>
      key(
        [h("small", owner(line, round)), " ", isCardName(line.play) ? drawCard(line.play) : entryName(line.play)],
        () => change({ ...state, round }, line, save),
        "line",
      );
    const undo = async () => {
      const label = _("Undo its last entry");
      const isSure = await sheet(label, (sure) => [h("p", reopening()), button(_("Undo"), () => sure(true), "go")]);
      if (isSure) queue.addFirst("undo", { round: round.id });
    };
    return [
      stands.length > 0 && [h("h3", _("A forgotten stand, and what it would give")), stands.map(drawStand)],
      h("h3", _("Or tap what is wrong")),
      h(".lines", key(_("Bets"), () => changeBets(table, queue, round), "line"), round.entries.map(drawLine)),
      previous &&
        h(
          ".choices",
          key(_("Undo its last entry"), undo),
          state.round.status === "open" && key(_("Change the new round's bets"), () => changeBets(table, queue, state.round)),
        ),
    ];
  };
  (await sheet(title, draw, "wide"))?.();
}

// The commonest mistake shows its result beside its key, so that correcting it takes only two taps.
function forgottenStands(table, round) {
  const hits = round.entries.filter((line) => line.hit).slice(-4);
  return Promise.all(
    hits.map(async (line) => {
      const body = { correction: "insert", position: line.position, entry: "stand", round: round.id };
      const label = _("{who} stood before the {card}", { who: owner(line, round), card: entryName(line.play) });
      return { label, body, result: (await preview(table, body)).readings?.[0].round };
    }),
  );
}

async function change(state, line, save) {
  const { position } = line;
  const title = `${owner(line, state.round)} ${entryName(line.play)}`;
  const insert = async () => {
    const entry = await sheet(_("What came before it?"), (done) => [
      entryKeys(state, done),
      h(".choices", button(_("Someone was missed in the deal"), () => done("missed")), ...voidSeat(line, done)),
    ]);
    if (entry) save({ correction: "insert", position, entry });
  };
  // A card, or the answer to a question about one, up to its rank.
  const upToRank = line.play.match(/^((?:suit[^=]*=)?[2-9TJQKA])[shdc]?$/)?.[1];
  const replace = (done) => (entry) => done(() => save({ correction: "replace", position, entry }));
  const suitKey = (done) => ([suit, sign]) => button(sign, () => replace(done)(upToRank + suit), `rank.suit-${suit}`);
  const chosen = await sheet(title, (done) => [
    h("h3", _("It was really")),
    entryKeys(state, replace(done)),
    upToRank && [h("h3", _("Or only its suit was wrong, and is")), h(".choices", { dir: "ltr" }, Object.entries(SUITS).map(suitKey(done)))],
    h(
      ".choices",
      button(_("Something came before it"), () => done(insert)),
      button(_("Delete it"), () => done(() => save({ correction: "delete", position })), "stop"),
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
  if (!after) return;
  const body = { correction: "bets", bets: after, round: round.id };
  // Before the first card there is no felt and no money to show.
  if (round.seats.some(({ hands }) => hands[0]?.cards.length)) correct(table, queue, body);
  else queue.addFirst("corrections", body);
}

export async function showRounds(table) {
  const rounds = await lastRounds(table, _("Last rounds"));
  const { chips } = table.state.equipment;
  const draw = (round) => h("section.past", { tabindex: 0, "aria-label": roundName(round.id) }, h("h3", roundName(round.id)), drawRound(asPaid(round), chips));
  if (rounds) sheet(_("Last rounds"), () => rounds.map(draw), "wide");
}
