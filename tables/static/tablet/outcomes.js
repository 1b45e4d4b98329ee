// Applying the server's answer to the first tap, which either leaves the queue or stops it.

import { isCardName } from "../blackjack/cards.js";
import { newKey } from "./api.js";
import { localId } from "./forecast/acts.js";
import { placeOf } from "./patrons.js";
import { lostEntryAccepted } from "./recovery.js";

// Returns the position at which stale taps may still be entered, or undefined if a spare tablet may
// have entered them already. That is safe only where nothing but a reader's cards came in between.
export async function placeToResume(table, { at, equipment }) {
  const { base } = table;
  const step = (table.taps[0].at ?? base).step;
  if (base.shift === null && at.round === null) return at; // the shift was opened, and no more
  const sameRound = base.shift === at.shift && base.round === at.round;
  if (!sameRound || equipment.cards_from !== "reader") return undefined;
  const round = (await table.get("rounds/")).data.rounds?.[0];
  const wasNeverCorrected = round?.id === at.round && round.step === round.entries.length;
  return wasNeverCorrected && round.entries.slice(step).every(({ play }) => isCardName(play)) ? at : undefined;
}

export function applyAnswer(table, tap, status, headers, data) {
  if (tap.route === "seats" && !tap.place) {
    seated(table, tap, data);
  } else if (tap.route === "disagreements") {
    table.taps.shift(); // the dealer has been told, and no card may wait for it
  } else if (tap.isAutomatic && !tap.place && ["stale", "no-stray"].includes(data.code)) {
    table.taps.shift(); // another tablet has dealt that card
  } else if (status === 201 && tap.extra.approval?.ask) {
    tap.stop = { code: "calling", call: Number(headers.get("Pitbook-Event")) };
  } else if (status === 201 || data.code === "card-held") {
    accepted(table, tap, headers, data);
  } else {
    tap.stop = { code: data.code, detail: data.detail, resumesAt: data.resumesAt, isRecorded: status === 409 };
    // Once it is known that no spare entered it, whatever the dealer puts in before it is their own.
    tap.isUnentered ||= Boolean(data.resumesAt) || ["table-held", "read-already"].includes(data.code);
    // A count that was made alone, at a table that has since been set to want two people.
    if (data.code === "forbidden" && /^(shift|counts|amendments)/.test(tap.route)) tap.people = ["supervisor", "witness"];
    navigator.vibrate?.([150, 80, 150]);
  }
}

// A refusal is shown at its seat, and holds up nothing behind it.
function seated(table, tap, { code, detail, seated: places = [] }) {
  const { seat, spot } = tap.body;
  // Someone who is turned away at a free seat is shown there by the state itself.
  const isShown = code === "call-supervisor" && !places.some((each) => each.patron && placeOf(each) === placeOf(tap.body));
  if (code && !isShown) table.unseated[placeOf(tap.body)] = detail;
  // Whoever has that card, the play is no longer the last patron's.
  if (code === "no-such-patron") Object.assign(tap, { body: { seat, spot, patron: null }, key: newKey() });
  else table.taps.shift();
}

function accepted(table, tap, headers, data) {
  table.taps.splice(0, 1 + (tap.files ?? 0));
  const [round, step] = headers.get("Pitbook-Position")?.split(" ") ?? [];
  if (tap.route === "rounds") table.nameRound(localId(tap), round);
  if (tap.place) lostEntryAccepted(table, tap, round, data);
  if (tap.files && table.recovery) table.recovery.filed = true;
  // Correcting the last round leaves play where it was, unless that round is opened again.
  const staysPut = tap.body.round && round !== table.base.round && round !== data.at.round;
  // A tap that was inserted before others does not move them, since they were made for another position.
  const isPutIn = tap.at && tap.route !== "rounds";
  if (round && !tap.files && !staysPut && !isPutIn) table.base = { ...table.base, round, step: Number(step) };
  if (tap.route === "shift/close") table.base = { ...table.base, shift: null };
  else if (tap.route.startsWith("shift/")) table.base = { shift: Number(headers.get("Pitbook-Shift")), round: null, step: 0 };
}
