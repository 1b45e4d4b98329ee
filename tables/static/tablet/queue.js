// Sending taps: one at a time, in order, each under its own key until it is answered.
//
// A tap is for the position that the one before it led to. So if anyone else plays on, it is
// refused as stale, and an old queue can never run into a later round.

import { newKey, pause } from "./api.js";
import { judge, newlyShown } from "./disagreements.js";
import { placeToResume, settle } from "./outcomes.js";
import { cameTooEarly, placeOf, recover, waitAgain } from "./recovery.js";
import { hasReader, isPlay } from "./taps.js";
import { _ } from "./text.js";

const RETRY = 400;

// How many taps, from the first, the dealer has already undone. If the first was refused, its Undo
// must go with it, or that would take back a real card.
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

  constructor(table) {
    this.table = table;
  }

  add(route, body = {}, approval = {}, more = {}) {
    const { table } = this;
    if (!table.taps.length) table.base = table.confirmed.at;
    table.taps.push({ ...this.#tap(route, body, approval), ...more });
    this.#goWithLast();
  }

  // Gives the server's answer, or undefined if that does not come at once or is a refusal.
  async ask(route, body) {
    this.add(route, body);
    const tap = this.table.taps.at(-1);
    await this.table.caughtUp();
    return this.#answers.get(tap);
  }

  // After a reload it goes without its PIN, and the server puts it up for review.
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
    this.#goWithLast();
  }

  // Only for a tap that has not been sent, or that the server is sure to refuse.
  dropLast() {
    this.table.taps.pop();
    this.#go();
  }

  approveLast(approval) {
    this.#renew(this.table.taps.at(-1), approval);
    this.#goWithLast();
  }

  // For a mend: it goes in before a refused tap, or else at the end like any other.
  addFirst(route, body = {}, approval = {}, more = {}) {
    const { taps, stop, state } = this.table;
    if (!stop) return this.add(route, body, approval);
    // The refused tap may be this same card, so it goes on waiting for the dealer's word.
    if (hasReader(state) && !taps[0].place && !more.files) {
      this.#putFirst({ ...this.#tap(route, body, approval), at: state.at });
      return this.#go();
    }
    if (!taps[0].place || stop.isRecorded) this.#renew(taps[0]);
    if (taps[0].place) [taps[0].stop, taps[0].givesUp, this.table.base] = [undefined, false, this.table.state.at];
    this.#putFirst({ ...this.#tap(route, body, approval), ...more });
    this.#go();
  }

  // It takes the time of the tap that it goes before. With its own, the server would take the
  // clock to have stepped back, and move the rest of an outage's taps up to now.
  #putFirst(tap) {
    const { taps } = this.table;
    taps.unshift({ ...tap, time: taps[0]?.time ?? tap.time });
  }

  sendAgain(changes = {}, approval = {}) {
    const tap = this.table.taps[0];
    this.#renew(Object.assign(tap, changes), approval);
    if (tap.place) waitAgain(tap);
    this.#go();
  }

  // For a lost entry, whose PINs the tablet has not kept. It may have gone in just before a reload,
  // so it keeps its key, unless a refusal has used that up.
  sendWithPins(pins) {
    const [tap] = this.table.taps;
    this.#ownPins.set(tap, pins);
    if (tap.stop.isRecorded) return this.sendAgain();
    tap.stop = undefined;
    this.#go();
  }

  // Only ever for a tap that the server has refused, and so has on record.
  leaveOut() {
    const { stop, shown } = this.table.taps.shift();
    this.#holdToServer(shown);
    if (stop?.code === "calling") this.table.post("answers", { call: stop.call, approved: false });
    this.#go();
  }

  // The first tap is for where play now is. Only play takes the taps behind it along.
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

  #renew(tap, { reason, ...approval } = {}) {
    Object.assign(tap, { key: newKey(), stop: undefined, hasPin: approval.pin ? true : undefined });
    tap.extra = { reason: reason || undefined };
    if (approval.pin) this.#pins.set(tap.key, approval);
    else if (approval.ask || approval.call) tap.extra.approval = approval;
  }

  // The last tap keeps what the screen made of it: the money that it showed, or that it did nothing.
  #goWithLast() {
    const { table } = this;
    const before = table.state;
    table.refresh();
    const tap = table.taps.at(-1);
    if (table.isAssisted) Object.assign(tap, { shown: newlyShown(before, table.state), isDoubted: table.forecast.doubt?.tap === tap });
    this.#go();
  }

  // After a tap has left the queue. A report goes next, while its round is still the table's last.
  #holdToServer(shown) {
    const { table } = this;
    table.shown = shown ?? table.shown;
    const report = table.shown && judge(table);
    if (report) this.#putFirst({ route: "disagreements", body: report, time: new Date().toISOString(), key: newKey(), extra: {} });
  }

  #go() {
    this.table.changed();
    this.send();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    const { table } = this;
    while ((table.taps.length || table.recovery) && !table.unpaired && !table.retired) {
      if (table.recovery && !(await recover(table))) {
        await pause(RETRY);
        continue;
      }
      if (table.stop && !this.#mendsItself()) break;
      if (table.taps[0]?.needsSuit && !this.#goesWithoutSuit()) break;
      await table.saving;
      if (table.taps.length && table.sending && !table.retired && !(await this.#sendFirst())) await pause(RETRY);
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

  #mendsItself() {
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

  // Whether the tap got an answer for good.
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
      if (table.taps[0] === tap && tap.key === key) settle(table, tap, status, headers, { ...data, resumesAt });
      if (data.seq) table.confirmed = data;
      if (table.taps[0] !== tap) this.#holdToServer(tap.shown);
    }
    if (answered) table.wasAnswered();
    else table.changed();
    return answered;
  }
}
