// The table as it will be once the waiting taps have gone in. The server stays the judge.
//
// A night's taps are not played again at each answer. The floor that the server has confirmed and
// the floor after the last tap are both kept, and each moves on by one tap at a time.

import { Refusal } from "../../blackjack/refusals.js";
import { afterTap } from "./acts.js";
import { pastRoundAnswer, phraseText, stateAnswer } from "./answers.js";
import { floorOf, outline } from "./floor.js";
import { readings } from "./round_changes.js";

const LAST_ROUNDS = 5;

export class Forecast {
  expectedRefusal = null; // the last tap and why the server will refuse it, if it will
  #confirmed = null;
  #front = null; // the floor of that state
  #end = null; // and after the taps
  #played = []; // each of those taps, and the key that it had then
  #past = []; // the last rounds, the newest first

  // `copy` is the digest of these files. `realId` returns the server's id for a round, once it has one.
  constructor(copy, realId) {
    this.copy = copy;
    this.realId = realId;
  }

  isOutdated({ basis }) {
    return Boolean(basis) && basis.copy !== this.copy;
  }

  // Returns the state after the taps, or null if it cannot be forecast.
  state(confirmed, taps) {
    if (!confirmed.basis || this.isOutdated(confirmed)) return this.forget();
    try {
      this.#follow(confirmed, taps);
      if (this.#end.isBlind) return null;
      return taps.length ? stateAnswer(this.#end, confirmed, this.realId) : confirmed;
    } catch (error) {
      console.error(error); // whatever is wrong here, the taps must still be taken and sent
      return this.forget();
    }
  }

  forget() {
    [this.#confirmed, this.#front, this.expectedRefusal] = [null, null, null];
    return null;
  }

  #follow(confirmed, taps) {
    const first = this.#played.findIndex(({ tap }) => tap === taps[0]);
    const gone = this.#played.splice(0, first < 0 ? Infinity : first);
    let holds = Boolean(this.#front) && this.#played.length > 0;
    holds &&= this.#played.every(({ tap, key }, index) => tap === taps[index] && key === tap.key);
    if (confirmed !== this.#confirmed || gone.length) {
      const front = floorOf(confirmed);
      const expected = holds && gone.reduce((floor, { tap }) => this.#after(floor, tap).floor, this.#front);
      holds &&= outline(expected, this.realId) === outline(front, this.realId);
      [this.#confirmed, this.#front] = [confirmed, front];
    }
    if (!holds) {
      [this.#played, this.expectedRefusal] = [[], null];
      this.#advanceTo(this.#front);
    }
    for (const tap of taps.slice(this.#played.length)) {
      const { floor, refusal } = this.#after(this.#end, tap);
      this.expectedRefusal = refusal ? { tap, ...refusal } : null;
      this.#played.push({ tap, key: tap.key });
      this.#advanceTo(floor);
    }
  }

  // A tap that will be refused changes nothing.
  #after(floor, tap) {
    try {
      return { floor: afterTap(floor, tap, this.realId) };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { floor, refusal: { code: refusal.code, detail: phraseText(refusal.phrase, floor.setup.decimals) } };
    }
  }

  #advanceTo(floor) {
    const latest = [floor.current, floor.previous].filter(Boolean);
    const isOlder = ({ id, round }) => round.isOver && !latest.some((each) => this.realId(each.id) === this.realId(id));
    this.#end = floor;
    this.#past = floor.current ? [...latest, ...this.#past.filter(isOlder)].slice(0, LAST_ROUNDS) : [];
  }

  #shown(recorded) {
    return pastRoundAnswer(recorded, this.#confirmed.equipment.chips, this.realId);
  }

  get shoe() {
    return { dealt: this.#end.shoe?.dealt ?? 0, decks: this.#end.posted.rules.decks };
  }

  // Returns the last rounds that this page has seen, as `GET rounds/` would give them.
  lastRounds() {
    return this.#past.map((recorded) => this.#shown(recorded));
  }

  preview(body) {
    try {
      return { readings: readings(this.#end, body, this.realId).map((each) => ({ ...each, round: this.#shown(each.round) })) };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { refusal: phraseText(refusal.phrase, this.#end.setup.decimals) };
    }
  }
}
