// The strip between the felt and the keys: what to do next, or what is wrong.

import { differences } from "./advice.js";
import { rankName } from "./cards.js";
import { describeDisagreement, showDisagreements } from "./disagreements.js";
import { button, h, redraw } from "./dom.js";
import { fix } from "./fix.js";
import { approved } from "./menu.js";
import { droppedNote, showCorrectedRound } from "./past.js";
import { signIn } from "./people.js";
import { ASKED, isToBeCompared, refusalKeys, wantsApproval } from "./refused_taps.js";
import { waitingCardKeys, whyItWaits } from "./waiting_cards.js";
import { hasReader, tapName } from "./taps.js";
import { _ } from "./text.js";
import { openShift } from "./tray.js";

const TAPS_SHOWN = 14;

// While a suit is wanted, the server's prompt is that question. Play goes on meanwhile, so the
// dealer has to be told the next step as well.
function stepBesideSuit({ expects, seat, hand }, round) {
  const total = round.seats.find((each) => each.seat === seat)?.hands[hand - 1]?.total;
  if (expects === "decision") return _("Seat {seat} has {total}", { seat, total });
  if (expects === "insurance") return _("Offer insurance");
  if (expects === "peek") return _("Check the hole card");
  if (expects !== "card") return null;
  if (seat) return _("Card to seat {seat}", { seat });
  return round.dealer.cards.includes("??") ? _("Turn the hole card") : _("Card to the dealer");
}

function standsUnlessHit({ equipment, next, round }) {
  if (!equipment.implied_stands || next.expects !== "decision") return false;
  const { total, soft } = round.seats.find(({ seat }) => seat === next.seat).hands[next.hand - 1];
  return total >= 17 && !soft && ["hit", "stand"].every((action) => next.actions.includes(action));
}

export class Prompt {
  /** @param {import("./table.js").Table} table @param {import("./queue.js").Queue} queue */
  constructor(table, queue) {
    this.table = table;
    this.queue = queue;
    this.words = h(".words", { role: "status" });
    this.ways = h(".ways");
    this.element = h(".prompt", this.words, this.ways);
  }

  draw() {
    const { taps, savedTaps, cannotSave, offline, connectionError, lagging, stop, rank, state, recovery, recovered } = this.table;
    const { hasQueued, isAssisted, disagreements, forecast } = this.table;
    const isAway = hasQueued && isAssisted;
    const mood = stop ? (wantsApproval(stop) || this.#isComparing() ? "asking" : "stopped") : lagging ? "waiting" : isAway ? "live waiting" : "live";
    this.element.className = `prompt ${mood}`;
    const waiting = mood !== "live" && [taps.slice(0, TAPS_SHOWN + 1), taps.slice(-TAPS_SHOWN), taps.length, savedTaps.length];
    const isOutdated = forecast.isOutdated(state);
    const shows = [mood, offline, connectionError, cannotSave, waiting, rank, Boolean(recovery), recovered, disagreements, isOutdated];
    redraw(this.words, [...shows, state.next, state.strays, state.round, state.waiting_rules], () => [
      stop ? this.#refusal() : lagging ? this.#outage() : [this.#advice(), isAway && this.#away()],
      rank && h("span.note", _("Now the suit of the {rank}", { rank: rankName(rank) })),
      cannotSave && h("span.note", _("This tablet cannot save taps. Do not reload or close it.")),
      disagreements.length > 0 && h("span.note.alarm", describeDisagreement(disagreements.at(-1))),
      isOutdated && mood === "live" && h("span.note", _("Pitbook has been updated. Reload this page.")),
    ]);
    const ways = [mood, offline, stop, taps.length > 1 && Boolean(stop), state.next, state.strays, state.previous_round?.step, state.previous_round?.change];
    redraw(this.ways, [...ways, stop && state.at, stop && taps[0].key, disagreements.length], () => {
      if (mood === "waiting" || (offline && stop)) return [];
      const differs = disagreements.length > 0 && button(_("Differences: {count}", { count: disagreements.length }), () => showDisagreements(this.table));
      if (!stop) return [this.#needs(), differs];
      const [needs, own] = [this.#needs(), refusalKeys(this.table, this.queue)];
      return this.#isComparing() ? [own, needs] : [needs, own];
    });
  }

  #isComparing() {
    return ASKED.includes(this.table.stop.code) && isToBeCompared(this.table);
  }

  #away() {
    const { offline, connectionError, savedTaps } = this.table;
    const saved = savedTaps.length > 0 && _("Saved on this tablet: {count}", { count: savedTaps.length });
    return h("span.away", offline ? (connectionError ?? _("No connection.")) : _("Sending…"), " ", saved);
  }

  #advice() {
    const { recovered } = this.table;
    const { next, round, at, shift } = this.table.state;
    const open = round?.status === "open";
    const step = next.suit && stepBesideSuit(next, round);
    const notes = [
      step && next.prompt,
      recovered?.round === at.round && _("The server had lost entries. They are back: check the cards."),
      whyItWaits(this.table.state),
      shift && round?.seats.some((seat) => differences(seat, round).length) && _("The correction changes money: see the seats."),
      round && droppedNote(round),
      standsUnlessHit(this.table.state) && _("The next card goes to the next hand, unless you tap Hit first."),
      this.table.state.waiting_rules && _("New rules are waiting for the next shoe."),
      next.shuffle && (open ? _("Shuffle after this round") : _("Shuffle now")),
    ];
    return [h("strong", step || next.prompt), notes.filter(Boolean).map((note) => h("span.note", note))];
  }

  #outage() {
    const { offline, connectionError, savedTaps, state, recovery } = this.table;
    const sending = recovery ? _("The server has lost entries. Sending them again…") : _("Sending…");
    const why = connectionError ?? _("No connection.");
    const count = savedTaps.length;
    return [
      h("strong", offline ? `${why} ${_("Keep dealing, and pay by your own count.")}` : sending),
      hasReader(state) && h("span.note", _("Tap every card too.")),
      state.equipment.implied_stands && h("span.note", _("On hard 17 or more, tap Hit before the card.")),
      count > 0 && this.#list(_("Saved on this tablet: {count}", { count }), savedTaps.slice(-TAPS_SHOWN)),
    ];
  }

  #refusal() {
    const [tap, ...rest] = this.table.taps;
    const why = {
      calling: _("The pit has been called."),
      declined: _("It was not approved."),
    }[tap.stop.code];
    const what = tapName(tap);
    return [
      this.#isComparing()
        ? h("strong", _("You tapped {what}. Compare the screen with the table: where does it belong?", { what }))
        : h("strong", wantsApproval(tap.stop) ? `${what}: ` : _("Refused: {what}. ", { what }), why ?? tap.stop.detail),
      rest.length > 0 && this.#list(_("Waiting behind it: {count}", { count: rest.length }), rest.slice(0, TAPS_SHOWN)),
    ];
  }

  #list(label, taps) {
    return h(".taps", h("span", label), taps.map((tap) => h("kbd", tapName(tap))));
  }

  // Returns the key for whatever the table needs before it can deal, such as a shift or a shoe.
  #needs() {
    const { table, queue } = this;
    const { next, strays } = table.state;
    const resume = () => approved(queue, _("Resume recording"), "recording/resume");
    const keys = {
      shift: () => button(_("Open the shift"), () => openShift(table, queue), "go"),
      dealer: () => button(_("Sign in"), () => signIn(table, queue), "go"),
      shoe: () => button(_("Start a shoe"), () => queue.addFirst("shoes"), "go"),
      recording: () => button(_("Resume recording"), resume, "go"),
    };
    return keys[next.expects]?.() ?? (strays.length > 0 ? waitingCardKeys(table, queue) : this.#lastRound());
  }

  #lastRound() {
    const { table, queue } = this;
    const { previous_round: round } = table.state;
    if (!round || table.stop) return false;
    return [
      round.change.length > 0 && button(_("The last round's money"), () => showCorrectedRound(table.state)),
      button(_("Fix the last round"), () => fix(table, queue)),
    ];
  }
}
