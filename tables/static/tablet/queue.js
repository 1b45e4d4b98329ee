// Sending taps: in order, each under its own key until it is answered.
//
// A tap is for the position that the one before it led to. So if anyone else plays on, it is
// refused as stale, and an old queue can never run into a later round.

import { newKey, pause } from "./api.js";
import { nextBatch, sendBatch } from "./batches.js";
import { compareWithServer, newlyShown } from "./disagreements.js";
import { applyAnswer, placeToResume } from "./outcomes.js";
import { cameTooEarly, placeOf, recover, waitAgain } from "./recovery.js";
import { hasReader, isPlay } from "./taps.js";
import { _ } from "./text.js";

const RETRY = 400; // ms

// Returns how many taps, from the first, the dealer has already undone. If the first was refused,
// its Undo must be dropped with it, or that would take back a real card.
function takenBack(taps) {
  let standing = 0;
  for (const [index, { route, body }] of taps.entries()) {
    if (route === "undo" && !body.round && index > 0) standing -= 1;
    else if (["cards", "actions"].includes(route) || (route === "rounds" && index === 0)) standing += 1;
    else return 0;
    if (standing === 0) return index + 1;
  }
  return 0;
}

export class Queue {
  #sending = false;
  #pins = new Map(); // by key, and in memory only
  #ownPins = new WeakMap(); // those that are part of a tap's body, by tap, and in memory only
  #answers = new WeakMap(); // by tap, for whoever waits to see one

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  add(route, body = {}, approval = {}, more = {}) {
    const { table } = this;
    if (!table.taps.length) table.base = table.confirmed.at;
    table.taps.push({ ...this.#tap(route, body, approval), ...more });
    this.#forecastAndSend();
  }

  // Queues a tap and returns the server's answer, or undefined if that is slow or is a refusal.
  async ask(route, body) {
    this.add(route, body);
    const tap = this.table.taps.at(-1);
    await this.table.caughtUp();
    return this.#answers.get(tap);
  }

  // Queues a sign-in. A reload loses its PIN, and the server then puts it up for review.
  addSignIn({ number, pin }) {
    this.add("dealer/sign-in", { number, offline: true });
    this.#ownPins.set(this.table.taps.at(-1), { pin });
  }

  // A rank that is to have a suit takes its place in line at once, and is saved like any other tap.
  addRank(rank) {
    this.add("cards", { card: rank }, {}, { needsSuit: true });
  }

  giveSuit(suit) {
    const tap = this.table.taps.at(-1);
    tap.body.card += suit;
    delete tap.needsSuit;
    this.#forecastAndSend();
  }

  // Drops the last tap. It must be one that has not been sent, or that the server is sure to refuse.
  dropLast() {
    this.table.taps.pop();
    this.#saveAndSend();
  }

  approveLast(approval) {
    this.#renew(this.table.taps.at(-1), approval);
    this.#forecastAndSend();
  }

  // Queues a correction or a ruling. It goes before a refused tap, or else at the end like any other.
  addFirst(route, body = {}, approval = {}, more = {}) {
    const { taps, stop, state } = this.table;
    if (!stop) return this.add(route, body, approval);
    // The refused tap may be this same card, so it goes on waiting for the dealer's word.
    if (hasReader(state) && !taps[0].place && !more.files) {
      this.#putFirst({ ...this.#tap(route, body, approval), at: state.at });
      return this.#saveAndSend();
    }
    if (!taps[0].place || stop.isRecorded) this.#renew(taps[0]);
    if (taps[0].place) [taps[0].stop, taps[0].givesUp, this.table.base] = [undefined, false, this.table.state.at];
    this.#putFirst({ ...this.#tap(route, body, approval), ...more });
    this.#saveAndSend();
  }

  // Inserts a tap with the time of the one that it goes before. With its own, the server would take
  // the clock to have stepped back, and move the rest of an outage's taps up to now.
  #putFirst(tap) {
    const { taps } = this.table;
    taps.unshift({ ...tap, time: taps[0]?.time ?? tap.time });
  }

  sendAgain(changes = {}, approval = {}) {
    const tap = this.table.taps[0];
    this.#renew(Object.assign(tap, changes), approval);
    if (tap.place) waitAgain(tap);
    this.#saveAndSend();
  }

  // Sends a lost entry again, with the PINs that the tablet did not keep. It may have gone in just
  // before a reload, so it keeps its key unless a refusal has used that up.
  sendWithPins(pins) {
    const [tap] = this.table.taps;
    this.#ownPins.set(tap, pins);
    if (tap.stop.isRecorded) return this.sendAgain();
    tap.stop = undefined;
    this.#saveAndSend();
  }

  // Drops the first tap. The server must have refused it, so that it is on record.
  leaveOut() {
    const { stop, shown } = this.table.taps.shift();
    this.#reportDisagreement(shown);
    if (stop?.code === "calling") this.table.post("answers", { call: stop.call, approved: false });
    this.#saveAndSend();
  }

  // Sends the first tap again, for the round's present position. If it is play, the rest move with it.
  resume(changes = {}) {
    const { table } = this;
    const [tap] = table.taps;
    if (tap.at || (hasReader(table.state) && !isPlay(tap))) tap.at = table.state.at;
    else table.base = tap.stop.resumesAt ?? table.state.at;
    this.sendAgain(changes);
  }

  #tap(route, body, approval) {
    delete this.table.taps.at(-1)?.needsSuit; // a rank whose suit never came is still a card
    const tap = { route, body, time: new Date().toISOString() };
    if (route === "rounds" && hasReader(this.table.state)) tap.body = { ...body, confirms_hits: true };
    this.#renew(tap, approval);
    return route === "rounds" ? { ...tap, opens: `~${tap.time}~${tap.key}` } : tap;
  }

  /** @param {object} tap @param {{reason?: string, pin?: string, ask?: boolean, call?: number}} approval */
  #renew(tap, { reason, ...approval } = {}) {
    Object.assign(tap, { key: newKey(), stop: undefined, hasPin: approval.pin ? true : undefined });
    tap.extra = { reason: reason || undefined };
    if (approval.pin) this.#pins.set(tap.key, approval);
    else if (approval.ask || approval.call) tap.extra.approval = approval;
  }

  // Notes on the last tap the payouts that it showed, and whether the forecast refused it (`isDoubted`).
  #forecastAndSend() {
    const { table } = this;
    const before = table.state;
    table.refresh();
    const tap = table.taps.at(-1);
    if (table.isAssisted) Object.assign(tap, { shown: newlyShown(before, table.state), isDoubted: table.forecast.expectedRefusal?.tap === tap });
    this.#saveAndSend();
  }

  // Queues a report if the server pays otherwise. It goes first, while its round is still the table's last.
  #reportDisagreement(shown) {
    const { table } = this;
    table.shown = shown ?? table.shown;
    const report = table.shown && compareWithServer(table);
    if (report) this.#putFirst({ route: "disagreements", body: report, time: new Date().toISOString(), key: newKey(), extra: {} });
  }

  #saveAndSend() {
    this.table.changed();
    this.send();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    const { table } = this;
    let goesAlone = false; // a batch entered nothing, and the first tap's own answer will say why
    while ((table.taps.length || table.recovery) && !table.unpaired && !table.superseded) {
      if (table.recovery && !(await recover(table))) {
        await pause(RETRY);
        continue;
      }
      if (table.stop && !this.#clearsRefusal()) break;
      if (table.taps[0]?.needsSuit && !this.#goesWithoutSuit()) break;
      await table.saving;
      if (!table.taps.length || !table.sending || table.superseded) continue;
      const batch = goesAlone ? null : nextBatch(table);
      goesAlone = Boolean(batch) && !(await this.#sendTogether(batch));
      if (!batch && !(await this.#sendFirst())) await pause(RETRY);
    }
    this.#sending = false;
  }

  // Once the server is back it asks for the suit, if a bet needs it. If the card were held back any
  // longer, the felt would show it as missing and the dealer would tap it again.
  #goesWithoutSuit() {
    const { offline, state } = this.table;
    if (offline || state.equipment.cards_from === "suits") return false;
    this.giveSuit("");
    return true;
  }

  // Clears a refusal that has been approved or undone since. Returns whether it did.
  #clearsRefusal() {
    const { taps, state, stop } = this.table;
    const call = stop.code === "calling" && state.call?.id === stop.call ? state.call : null;
    if (call?.status === "approved") {
      this.#renew(taps[0], { call: call.id });
    } else if (takenBack(taps)) {
      taps.splice(0, takenBack(taps));
    } else {
      if (stop.code === "calling" && call?.status !== "waiting") {
        taps[0].stop = { code: "declined" };
        this.table.changed();
      }
      return false;
    }
    this.table.changed();
    return true;
  }

  // Sends a batch. Returns whether any of its taps were entered.
  async #sendTogether(batch) {
    if (!(await sendBatch(this.table, batch))) return false;
    this.#reportDisagreement();
    this.table.changed();
    return true;
  }

  // Sends the first tap. Returns false if it has to be sent again.
  async #sendFirst() {
    const { table } = this;
    const tap = table.taps[0];
    if (tap.people?.length && !this.#ownPins.has(tap)) {
      tap.stop = { code: "pin-again", detail: _("The server has lost this, and it needs its PIN again.") };
      return table.changed(), true;
    }
    const { key } = tap;
    const body = { ...tap.body, ...tap.extra, ...this.#ownPins.get(tap), device_time: tap.time };
    body.reason ??= tap.body.reason;
    body.round &&= table.realId(body.round);
    if (!tap.files && !tap.place && tap.route !== "disagreements") body.at = tap.at ?? table.base;
    if (this.#pins.has(key)) body.approval = this.#pins.get(key);
    const { status, headers, data } = await table.post(tap.route, body, key, placeOf(tap));
    if (status === 425) cameTooEarly(tap);
    const isPutOff = [0, 401, 425, 429].includes(status) || data.code === "server-behind";
    const answered = !isPutOff || data.code === "locked-out";
    if (answered) {
      const resumesAt = data.code === "stale" ? await placeToResume(table, data) : undefined;
      this.#pins.delete(key);
      if (status === 201) this.#answers.set(tap, data);
      // The dealer may have dropped or approved it while it was on its way.
      if (table.taps[0] === tap && tap.key === key) applyAnswer(table, tap, status, headers, { ...data, resumesAt });
      if (data.seq) table.confirmed = data;
      if (table.taps[0] !== tap) this.#reportDisagreement(tap.shown);
    }
    table.changed();
    return answered;
  }
}
