// Putting back what the server has lost, before any new tap goes to it.

import { tell } from "./sheet.js";
import { tapName } from "./taps.js";
import { _, money } from "./text.js";

const READER_TIMEOUT = 15_000; // ms to wait for a reader to send its own cards again
const NOWHERE = "0 0"; // play that is sent for this place is refused, and so is on record

let waitingSince = null;

function hasTimedOut() {
  waitingSince ??= performance.now();
  return performance.now() - waitingSince > READER_TIMEOUT;
}

function hasReached(place, wanted) {
  const [[rounds, step], [wantedRounds, wantedStep]] = [place, wanted].map((each) => each.split(" ").map(Number));
  return rounds > wantedRounds || (rounds === wantedRounds && step >= wantedStep);
}

// Takes the recovery a step further. Returns whether the first tap may be sent now.
export async function recover(table) {
  if (!table.recovery.reported && !(await report(table))) return false;
  const [first] = table.taps;
  return first?.place || first?.files || first?.stop ? true : finish(table);
}

async function report(table) {
  const { recovery, sent } = table;
  const { status, data } = await table.post("losses", { keys: sent.entries.map(({ key }) => key) }, recovery.key);
  if (status !== 201 && data.code !== "nothing-lost") return table.changed(), false;
  const lost = sent.entries.filter(({ key }) => data.lost?.includes(key));
  table.taps.unshift(...lost.filter(({ key }) => !table.taps.some((tap) => tap.key === key)));
  recovery.reported = true;
  if (data.seq) table.show(data);
  [table.base, waitingSince] = [table.confirmed.at, null];
  table.changed();
  await table.saving;
  sent.forget(data.lost ?? []);
  return true;
}

// Ends the recovery. The taps that were waiting go on only from the position that they were made for.
async function finish(table) {
  const answer = await table.get("");
  table.noteAnswer(answer);
  if (answer.status !== 200) return table.changed(), false;
  table.show(answer.data);
  const { place, base, wasInStep } = table.recovery;
  const isBack = hasReached(table.place, place);
  const isOnRecord = table.recovery.filed; // a supervisor has filed some of it as a gap
  if (!isBack && !isOnRecord && !hasTimedOut()) return false;
  table.base = table.place === place && wasInStep ? table.state.at : base;
  [table.recovery, table.recovered] = [null, isBack && !isOnRecord ? { round: table.state.at.round } : null];
  if (!isBack && !isOnRecord) tell(_("Entries were lost"), _("The server has lost entries that this tablet cannot send again. Compare the screen with the table, and call a supervisor."));
  table.changed();
  return true;
}

export const placeOf = (tap) => (tap.givesUp ? NOWHERE : tap.place);

export function cameTooEarly(tap) {
  tap.givesUp = hasTimedOut();
}

// Restarts the timeout, since whatever was missing may have been entered by now.
export function waitAgain(tap) {
  [tap.givesUp, waitingSince] = [false, null];
}

export function lostEntryAccepted(table, tap, round, { slip }) {
  waitingSince = null;
  if (table.recovery && round) table.recovery.round = round;
  if (slip) tell(tapName(tap), _("Slip {number}, for {amount}, now waits for the cashier.", { ...slip, amount: money(slip.total) }));
  if (tap.route !== "rounds") return;
  // A round that is entered again gets a new id, which later corrections have to use.
  table.taps.forEach((later, index) => {
    if (later.body.round === tap.round && !later.renamed) table.taps[index] = { ...later, body: { ...later.body, round }, renamed: true };
  });
}

// Whether the round on the felt is the one that the first lost entry belongs to.
export function isOwnRound({ taps: [first], state, recovery }) {
  return first.route !== "rounds" && [first.round, recovery?.round].includes(state.at.round);
}
