// What the dealer can do about a refused tap. No choice loses it, since the refusal is in the trail.

import { editBets } from "./bets.js";
import { rulingNames, SUITS } from "./cards.js";
import { button, h } from "./dom.js";
import { fix } from "./fix.js";
import { askApproval, askPinsAgain } from "./people.js";
import { isOwnRound } from "./recovery.js";
import { entryKeys, sheet, tell } from "./sheet.js";
import { hasReader, isPlay, notation, suitTap, tapFor, tapName } from "./taps.js";
import { _ } from "./text.js";
import { issueMarker } from "./tray.js";

const WANT_APPROVAL = ["approval-needed", "reason-needed", "wrong-pin", "locked-out", "forbidden", "own-act", "declined", "calling", "pin-again"];
const OUT_OF_PLACE = ["stale", "key-reused"];
export const ASKED = ["stale", "table-held", "read-already"]; // at a reader's table, these are no mistake
const PAPERWORK = /^(buy-ins|cash-outs|slips|counts|repayments|amendments|shift|gaps|strays)/;

export const wantsApproval = (stop) => WANT_APPROVAL.includes(stop.code);

export async function approve(table, queue, changes = {}) {
  const tap = table.taps[0];
  if (tap.people?.length) {
    const pins = await askPinsAgain(tapName(tap), tap, tap.place ? undefined : tap.stop?.detail);
    return pins && table.taps[0] === tap && tap.stop && queue.sendWithPins(pins);
  }
  const approval = await askApproval(table, tapName({ ...tap, ...changes }), tap.stop.detail);
  if (approval && table.taps[0] === tap && tap.stop) queue.sendAgain(changes, approval);
}

// Has the last tap approved or drops it, since the forecast says that the server will refuse it.
export async function resolveExpectedRefusal(table, queue, refusal) {
  const { tap, code, detail } = refusal;
  const mayBeApproved = wantsApproval(refusal) || code === "outside-limits";
  const approval = await (mayBeApproved ? askApproval(table, tapName(tap), detail) : tell(tapName(tap), `${_("Nothing was changed.")} ${detail}`));
  if (table.taps.at(-1) !== tap) return;
  if (approval) queue.approveLast(approval);
  else queue.dropLast();
}

// Files the waiting taps as a gap: all of them, or `only` so many from the first.
async function fileAsGap(table, queue, only) {
  const approval = await askApproval(table, _("File {count} taps as a gap", { count: only ?? table.taps.length }));
  if (!approval || !table.stop) return;
  const [taps, isLost, { state }] = [table.taps.slice(0, only), table.taps[0].place, table];
  const base = isLost ? state.at : table.base;
  const times = taps.map((tap) => tap.time).sort();
  const stillOurs = isLost ? !only && isOwnRound(table) : base.round === state.at.round && base.step === state.at.step;
  const gap = {
    began: times[0],
    ended: times.at(-1),
    shift: base.shift ?? undefined,
    abandons: (stillOurs && base.round) || undefined,
    taps: taps.map((tap) => ({ play: notation(tap).slice(0, 250), time: tap.time })),
  };
  queue.addFirst("gaps", gap, approval, { files: taps.length });
}

async function askTap(table, title, bets) {
  const chosen = await sheet(title, (done) => [
    entryKeys(table.state, (play) => done(tapFor(play))),
    button(_("Bets"), () => done({ route: "rounds" })),
  ]);
  if (chosen?.route !== "rounds") return chosen;
  const placed = await editBets(table.state, bets ?? table.bets ?? [], null, { label: _("Deal") });
  return placed && { route: "rounds", body: { bets: placed } };
}

async function change(table, queue) {
  const other = await askTap(table, _("It was really"), table.taps[0].body.bets);
  if (other) queue.sendAgain(other);
}

// Whether the dealer was shown every seat's money for the round that the server still has open.
function wasPaid(table) {
  const { shown, state: { round } } = table;
  return Boolean(shown) && table.realId(shown.round) === round?.id && shown.nets.length === round.seats.length;
}

// Someone else has opened the shift meanwhile, but the dealer's own count is still its opener.
const asRecount = ({ route, body }, { shift }) =>
  route === "shift/open" && body.chips ? { route: "amendments", body: { ...body, shift: shift.id, figure: "opener" } } : {};

// Its chips have left the tray, so leaving it out would lose a debt.
const isUnnumbered = ({ route, stop }) => route === "buy-ins" && stop.code === "marker-needed";

function keysForThisRefusal(table, queue) {
  const [{ route, body, stop }] = table.taps;
  const open = table.state.round?.status === "open";
  const accept = (changes) => button(_("Accept it"), () => approve(table, queue, changes));
  const acceptCard = () => accept({ route: "rulings", body: { ruling: "accept-card", card: body.card } });
  const { expects, suit, prompt } = table.state.next;
  if (expects === "suit") {
    const key = ([name, sign]) => button(sign, () => queue.addFirst("actions", suitTap(suit, name)), `rank.suit-${name}`);
    return [h("span.note", prompt), Object.entries(SUITS).map(key)];
  }
  if (stop.code === "outside-limits") return accept({});
  if (isUnnumbered(table.taps[0])) {
    const number = async () => (await issueMarker(table, body.amount, body.seat)) && table.stop === stop && queue.leaveOut();
    return button(_("Give it a number"), number, "go");
  }
  if (stop.code === "round-open" && wasPaid(table)) {
    const title = rulingNames()["as-paid"];
    const close = async () => {
      const approval = await askApproval(table, title, _("The screen had finished this round, but the rules had changed."));
      if (approval && table.stop) queue.addFirst("rulings", { ruling: "as-paid", nets: table.shown.nets }, approval);
    };
    return button(title, close, "go");
  }
  if (["contradicts-peek", "card-removed"].includes(stop.code) && route === "cards") return acceptCard();
  if (stop.code === "card-exhausted") {
    const changed = () => (open ? queue.addFirst("rulings", { ruling: "shoe-changed" }) : queue.addFirst("shoes"));
    return [button(rulingNames()["shoe-changed"], changed, "go"), route === "cards" && acceptCard()];
  }
}

// The server once had this entry, and has no record of it now. So it cannot just be left out, and
// no play can follow it unless it goes in.
function keysForLostEntry(table, queue) {
  const [tap] = table.taps;
  const withoutPin = () => queue.sendAgain({ body: { number: tap.body.number, offline: true }, people: [] });
  return [
    wantsApproval(tap.stop)
      ? button(_("PIN"), () => approve(table, queue), "go")
      : button(_("Try again"), () => queue.sendAgain(), "go"),
    tap.people.includes("dealer") && button(_("Go on without the PIN"), withoutPin),
    PAPERWORK.test(tap.route) && button(_("Leave it out"), () => fileAsGap(table, queue, 1)),
    button(_("File as a gap"), () => fileAsGap(table, queue)),
  ];
}

// Whether only the dealer can say where the first tap belongs among a reader's cards.
export function isToBeCompared({ taps: [tap], base, state }) {
  const isSameRound = (tap.at ?? base).shift === state.at.shift && (tap.at ?? base).round === state.at.round;
  const mayHaveBeenTapped = tap.stop.code === "stale" && !tap.isUnentered; // on a spare
  return hasReader(state) && isPlay(tap) && !tap.place && isSameRound && !mayHaveBeenTapped && !wantsApproval(tap.stop);
}

// Any of these can be the true one, so none is highlighted.
function comparisonKeys(table, queue) {
  const [tap, ...rest] = table.taps;
  const asTheNext = ({ route, body }) => ({ ...body, ahead: true, ...(route === "cards" && { again: true }) });
  const insert = async () => {
    const other = await askTap(table, _("What came before it?"));
    if (other) queue.addFirst(other.route, asTheNext(other));
  };
  const allComeFirst = () => {
    for (const each of table.taps.filter(isPlay)) each.body = { ...each.body, ahead: true };
    queue.resume();
  };
  const isAsked = ASKED.includes(tap.stop.code);
  return [
    button(_("It comes next"), () => queue.resume({ body: asTheNext(tap) })),
    rest.length > 0 && tap.stop.code === "table-held" && button(_("It comes next, and I tapped every card"), allComeFirst),
    button(isAsked ? _("It is on the screen already") : _("Leave it out"), () => queue.leaveOut()),
    button(_("Something came before it"), insert),
    !isAsked && button(_("Change it"), () => change(table, queue)),
    tap.stop.code === "stale" && button(_("Fix the round"), () => fix(table, queue)),
  ];
}

export function refusalKeys(table, queue) {
  const [tap, ...rest] = table.taps;
  if (tap.place) return keysForLostEntry(table, queue);
  const gap = !tap.files && (rest.length > 0 || OUT_OF_PLACE.includes(tap.stop.code)) &&
    button(_("File as a gap"), () => fileAsGap(table, queue));
  if (wantsApproval(tap.stop)) {
    const pin = button(table.state.equipment.lone ? _("Give a reason") : _("Supervisor's PIN"), () => approve(table, queue), "go");
    return [pin, button(_("Cancel it"), () => queue.leaveOut()), gap];
  }
  if (isToBeCompared(table)) return [keysForThisRefusal(table, queue), comparisonKeys(table, queue), gap];
  const leaveOut = button(_("Leave it out"), () => queue.leaveOut(), rest.length || isUnnumbered(tap) ? "" : "go");
  if (OUT_OF_PLACE.includes(tap.stop.code)) {
    const { base, state } = table;
    if (tap.stop.resumesAt) return [leaveOut, button(_("Enter it now"), () => queue.resume(asRecount(tap, state)), "go"), gap];
    // The dealer can check a round that is still on the felt. Any other is a supervisor's matter.
    return base.shift === state.at.shift && base.round === state.at.round ? [leaveOut, gap] : [gap];
  }
  const insert = async () => {
    const other = await askTap(table, _("What came before it?"));
    if (other) queue.addFirst(other.route, other.body);
  };
  return [
    keysForThisRefusal(table, queue),
    leaveOut,
    isPlay(tap) && tap.route !== "shoes" && [button(_("Change it"), () => change(table, queue)), button(_("Something came before it"), insert)],
    rest.length > 0 && [
      button(_("Fix the round"), () => fix(table, queue)),
      button(_("Try again"), () => queue.sendAgain()),
    ],
    gap,
  ];
}
