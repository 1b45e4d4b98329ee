// Sending taps: one at a time, in order, each under its own key until it is answered.
//
// A tap is for the position that the one before it led to. So if anyone else plays on, it is
// refused as stale, and an old queue can never run into a later round.

import { newKey, pause } from "./api.js";
import { isCard } from "./cards.js";
import { placeOf as seatOf } from "./patrons.js";
import { cameTooEarly, placeOf, recover, waitAgain, wentIn } from "./recovery.js";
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

// Where stale taps may be entered after all, or undefined if someone may have entered them already.
// A spare tablet may have entered any tap, and a reader any card. So the only play that they can
// safely follow is a reader's cards, and only if none of them is a card or takes one back.
async function placeToResume(table, { at, equipment }) {
  const { base, taps } = table;
  if (base.shift === null && at.round === null) return at; // the shift was opened, and no more
  const sameRound = base.shift === at.shift && base.round === at.round;
  const touchesCards = taps.some(({ route }) => !["actions", "buy-ins", "seats", "strays"].includes(route));
  if (!sameRound || equipment.cards_from !== "reader" || touchesCards) return undefined;
  const round = (await table.get("rounds/")).data.rounds?.[0];
  const wasNeverMended = round?.id === at.round && round.step === round.entries.length;
  return wasNeverMended && round.entries.slice(base.step).every(({ play }) => isCard(play)) ? at : undefined;
}

export class Queue {
  #sending = false;
  #pins = new Map(); // by key, and in memory only
  #ownPins = new WeakMap(); // those that are part of a tap's body, by tap, and in memory only

  constructor(table) {
    this.table = table;
  }

  add(route, body = {}, approval = {}, more = {}) {
    const { table } = this;
    if (!table.taps.length) table.base = table.state.at;
    table.taps.push({ ...this.#tap(route, body, approval), ...more });
    this.#go();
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
    this.#go();
  }

  dropRank() {
    this.table.taps.pop();
    this.#go();
  }

  // For a mend: it goes in before a refused tap, or else at the end like any other.
  addFirst(route, body = {}, approval = {}, more = {}) {
    const { taps, stop } = this.table;
    if (!stop) return this.add(route, body, approval);
    if (!taps[0].place || stop.isRecorded) this.#renew(taps[0]);
    if (taps[0].place) [taps[0].stop, taps[0].givesUp, this.table.base] = [undefined, false, this.table.state.at];
    taps.unshift({ ...this.#tap(route, body, approval), ...more });
    this.#go();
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
    const { stop } = this.table.taps.shift();
    if (stop?.code === "calling") this.table.post("answers", { call: stop.call, approved: false });
    this.#go();
  }

  resume() {
    this.table.base = this.table.stop.resumesAt;
    this.sendAgain();
  }

  #tap(route, body, approval) {
    delete this.table.taps.at(-1)?.needsSuit; // a rank whose suit never came is still a card
    const tap = { route, body, time: new Date().toISOString() };
    this.#renew(tap, approval);
    return tap;
  }

  #renew(tap, { reason, ...approval } = {}) {
    Object.assign(tap, { key: newKey(), stop: undefined });
    tap.extra = { reason: reason || undefined };
    if (approval.pin) this.#pins.set(tap.key, approval);
    else if (approval.ask || approval.call) tap.extra.approval = approval;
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
    const body = { ...tap.body, ...tap.extra, ...this.#ownPins.get(tap), device_time: tap.time };
    body.reason ??= tap.body.reason;
    if (!tap.files && !tap.place) body.at = table.base;
    if (this.#pins.has(tap.key)) body.approval = this.#pins.get(tap.key);
    const { status, headers, data } = await table.post(tap.route, body, tap.key, placeOf(tap));
    if (status === 425) cameTooEarly(tap);
    const isPutOff = [0, 401, 425, 429].includes(status) || data.code === "server-behind";
    const answered = !isPutOff || data.code === "locked-out";
    if (answered) {
      const resumesAt = data.code === "stale" ? await placeToResume(table, data) : undefined;
      this.#pins.delete(tap.key);
      this.#settle(tap, status, headers, { ...data, resumesAt });
      if (data.seq) table.show(data);
    }
    table.changed();
    return answered;
  }

  // A refusal is shown at its seat, and holds up nothing behind it.
  #seated(tap, { code, detail }) {
    const { seat, spot } = tap.body;
    if (code && code !== "call-supervisor") this.table.unseated[seatOf(tap.body)] = detail;
    // Whoever has that card, the play is no longer the last patron's.
    if (code === "no-such-patron") this.#renew(Object.assign(tap, { body: { seat, spot, patron: null } }));
    else this.table.taps.shift();
  }

  #settle(tap, status, headers, data) {
    const { table } = this;
    if (tap.route === "seats" && !tap.place) {
      this.#seated(tap, data);
    } else if (status === 201 && tap.extra.approval?.ask) {
      tap.stop = { code: "calling", call: Number(headers.get("Pitbook-Event")) };
    } else if (status === 201 || data.code === "card-held") {
      table.taps.splice(0, 1 + (tap.files ?? 0));
      const [round, step] = headers.get("Pitbook-Position")?.split(" ") ?? [];
      if (tap.place) wentIn(table, tap, round, data);
      if (tap.files && table.recovery) table.recovery.filed = true;
      // Mending the last round leaves play where it was, unless that round is opened again.
      const staysPut = tap.body.round && round !== table.base.round && round !== data.at.round;
      if (round && !tap.files && !staysPut) table.base = { ...table.base, round, step: Number(step) };
    } else {
      tap.stop = { code: data.code, detail: data.detail, resumesAt: data.resumesAt, isRecorded: status === 409 };
      navigator.vibrate?.([150, 80, 150]);
    }
  }
}
