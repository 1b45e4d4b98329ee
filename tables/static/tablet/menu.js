// Everything that is too rare for a key: rulings, gaps, shifts and the change of dealer.

import { FACE_DOWN } from "../blackjack/cards.js";
import { rulingNames } from "./cards.js";
import { openDispute } from "./dispute.js";
import { button, h } from "./dom.js";
import { showKeys } from "./keyboard.js";
import { patrons } from "./patrons.js";
import { askApproval, signIn } from "./people.js";
import { askAmounts, cardKeys, choose, chooseBet, field, form, sheet } from "./sheet.js";
import { betsOf, isBehind } from "./spots.js";
import { _, typedAmount } from "./text.js";
import { trainingItems } from "./training.js";
import { trayItems } from "./tray.js";

const ABOUT_THE_NEXT_CARD = ["burn", "hold", "missed", "reshuffle", "accept-card"];

export async function approved(queue, what, route, body = {}) {
  const approval = await askApproval(queue.table, what);
  if (approval) queue.addFirst(route, body, approval);
}

// Asks for a ruling's card, seat or amounts. Returns undefined if the dealer closes the sheet.
async function details(ruling, title, state) {
  const seats = state.round?.seats.map(({ seat }) => seat) ?? [];
  const hint = _("What the player gained. Put a minus before a loss.");
  if (["burn", "hold", "accept-card"].includes(ruling)) {
    const removed = ruling === "hold" ? undefined : []; // a card that the decks should lack may turn up
    const card = await sheet(title, (done) => cardKeys(state, done, ruling === "burn" && _("Not seen"), removed));
    return card && (card === FACE_DOWN ? {} : { card });
  }
  if (ruling === "as-paid") {
    const labels = seats.map((seat) => _("Seat {seat}", { seat }));
    const nets = await askAmounts(title, labels, { signed: true, hint });
    return nets && { nets: nets.map((net, index) => ({ seat: seats[index], net })) };
  }
  if (!["void-seat", "accept-bet", "mispay", "mispay-put-right"].includes(ruling)) return {};
  const bets = state.round ? betsOf(state.round) : [];
  const place = await chooseBet(title, bets.filter(({ spot }) => !spot || ruling === "accept-bet"));
  if (!place || ruling === "void-seat") return place;
  const amounts = await (ruling === "accept-bet"
    ? askAmounts(title, [_("Bet")])
    : askAmounts(title, [_("Really paid")], { signed: true, hint }));
  return amounts && { ...place, amount: amounts[0] };
}

async function rule(table, queue, ruling) {
  const title = rulingNames()[ruling];
  const { state, behind } = table;
  let [round, named] = [state.round, {}];
  if (state.previous_round && !behind && !ABOUT_THE_NEXT_CARD.includes(ruling)) {
    round = await choose(_("Which round?"), [[_("The last round"), state.previous_round], [_("The new round"), state.round]]);
    if (!round) return;
    named = { round: round.id };
  }
  const body = await details(ruling, title, { ...state, round });
  if (body) approved(queue, title, "rulings", { ruling, ...body, ...named });
}

async function forLess(table, queue, action, title) {
  const bettors = (table.bets ?? []).filter((bet) => !bet.spot || isBehind(bet));
  const place = action === "insure" ? await chooseBet(title, bettors) : {};
  const amounts = place && (await askAmounts(title, [_("Amount")]));
  if (amounts) queue.add("actions", { action, ...place, amount: amounts[0] });
}

async function declareGap(queue) {
  const title = _("Declare a gap");
  const when = (label, name) => field(label, { name, type: "datetime-local", required: "" });
  const tray = (label, name) => field(label, { name, inputmode: "decimal" });
  const times = await sheet(title, (done) =>
    form([when(_("From"), "began"), when(_("Until"), "ended"), tray(_("Tray before"), "tray_before"), tray(_("Tray after"), "tray_after")], _("OK"), (values) => done(values)),
  );
  const moment = (text) => new Date(text).toISOString();
  if (!times) return;
  const trays = ["tray_before", "tray_after"].filter((name) => times[name]).map((name) => [name, typedAmount(times[name]) ?? times[name]]);
  approved(queue, title, "gaps", { began: moment(times.began), ended: moment(times.ended), ...Object.fromEntries(trays) });
}

export async function menu(table, queue) {
  const { state, behind } = table;
  const may = (action) => behind || state.next.actions.includes(action);
  const suspended = state.next.expects === "recording";
  const recording = suspended
    ? [_("Resume recording"), "recording/resume"]
    : [_("Suspend recording"), "recording/suspend"];
  const rulings = Object.entries(rulingNames()).filter(([name]) => name !== "shoe-changed");
  const atAnyTable = [
    [_("Change dealer"), () => signIn(table, queue)],
    !table.isAhead && [_("Sign out"), () => table.direct("dealer/sign-out", {})],
    [_("Full screen"), () => document.documentElement.requestFullscreen?.()],
  ];
  const groups = {
    ...(state.equipment.training && { [_("Training")]: trainingItems(table) }),
    [_("Dealer")]: [
      may("double") && (behind || !state.next.free.includes("double")) && [_("Double for less"), () => forLess(table, queue, "double", _("Double for less"))],
      may("insure") && [_("Insure for less"), () => forLess(table, queue, "insure", _("Insure for less"))],
      (behind || ["shoe", "bets"].includes(state.next.expects)) && [_("New shoe, with new cards"), () => queue.add("shoes", { new_cards: true })],
      [_("The cut card is out"), () => queue.add("cards", { card: "cut" })],
      !state.equipment.patrons && [_("Patrons"), () => patrons(table, queue)],
      ...atAnyTable,
      [_("Keyboard"), () => showKeys(state)],
    ],
    [state.equipment.lone ? _("Rulings") : _("Supervisor's rulings")]: rulings.map(([name, label]) => [label, () => rule(table, queue, name)]),
    [_("Shift")]: [
      ...trayItems(table, queue),
      [recording[0], () => approved(queue, ...recording)],
      [_("Open a dispute"), () => openDispute(table)],
      [_("Declare a gap"), () => declareGap(queue)],
    ],
  };
  const withNoCards = {
    [_("Dealer")]: [[_("Patrons"), () => patrons(table, queue)], ...atAnyTable],
    [_("Shift")]: trayItems(table, queue),
  };
  const chosen = await sheet(
    _("More"),
    (done) =>
      Object.entries(state.rules ? groups : withNoCards).map(([title, items]) => [
        h("h3", title),
        h(".choices.even", items.filter(Boolean).map(([label, action]) => button(label, () => done(action)))),
      ]),
    "wide",
  );
  chosen?.();
}
