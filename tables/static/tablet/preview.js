// Showing the felt and the money that a correction would give, before it is saved.

import { button, h } from "./dom.js";
import { drawRound } from "./past.js";
import { sheet, tell } from "./sheet.js";
import { tapName } from "./taps.js";
import { _ } from "./text.js";

// Returns the possible readings of a correction, or the reason why it would be refused. With no
// server and no forecast, it returns neither.
export async function preview(table, body) {
  const mayAsk = !table.goesByForecast && (await table.caughtUp()) && !table.offline;
  const { status, data } = mayAsk ? await table.post("corrections/preview", { ...body, round: table.realId(body.round) }) : {};
  if (!status && table.isAssisted) return table.forecast.preview(body);
  return status === 200 ? data : { refusal: status === 409 && data.detail };
}

export const reopens = (round, { previous_round }) => round.id === previous_round?.id && round.status === "open";
export const reopening = () => _("The round is opened again. Finish it, and then tap Deal for the new bets.");

// Draws the key that saves a reading, beside the round that it would give.
export function drawReading(key, round, state, style = "") {
  const notes = [
    round?.dropped > 0 && _("Entries that would be dropped: {count}. Enter what is missing afterwards.", { count: round.dropped }),
    round && reopens(round, state) && reopening(),
  ];
  const felt = round && h(".past", notes.map((note) => note && h("p.trouble", note)), drawRound(round, state.equipment.chips));
  return h(`.reading.${style}`, key, felt);
}

export async function correct(table, queue, body) {
  const title = tapName({ route: "corrections", body });
  const { readings, refusal } = await preview(table, body);
  if (refusal) return tell(title, `${_("Nothing was changed.")} ${refusal}`);
  const correction = readings ? await chooseReading(title, readings, table.state) : body.correction;
  if (correction) queue.addFirst("corrections", { ...body, correction });
}

function chooseReading(title, readings, state) {
  const hasChoice = readings.length > 1;
  const labels = {
    replace: _("Save: later cards stay on their hands"),
    redeal: _("Save: later cards move to other hands"),
  };
  const lead = hasChoice
    ? _("This can be read in two ways. Save the one that matches the cards on the table.")
    : readings[0].round
      ? _("Nothing is saved yet. Check this against the cards on the table.")
      : _("The result cannot be shown before it is saved, since that would give away the hole card.");
  const draw = (done) => [
    h("p", lead),
    readings.map(({ correction, round }) =>
      drawReading(button(hasChoice ? labels[correction] : _("Save"), () => done(correction), "go"), round, state),
    ),
  ];
  return sheet(title, draw, "wide");
}
