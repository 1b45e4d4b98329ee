// What this tablet knows: its table's last state, and the taps that are not confirmed yet.
// It is saved at every change, and nothing is sent before it is on disk.

import { newKey, pause, request } from "./api.js";
import { Sent } from "./sent.js";
import { betsOf, mayBePlaced } from "./spots.js";
import { leave, takeUp, update, whatWasLeft } from "./store.js";

const LAG = 250; // ms that taps may wait before the screen admits to being behind

export class Table extends EventTarget {
  offline = false;
  trouble = null; // why it is offline, in words
  barred = false; // the server is there, but this tablet's token does not let it deal here
  unpaired = false;
  retired = false; // another tab has taken over
  lagging = false;
  answered = 0; // when a post was last answered
  saving = Promise.resolve(); // until the last change is on disk, or has failed to get there
  cannotSave = false;
  unseated = {}; // why the server would not seat someone, by place
  recovered = null; // the round in which lost entries were last put back
  #saved; // the keys of the taps that are on disk
  #saves = 0; // how many this tab has begun
  #unsaved = null; // the last of them, until it is on disk
  #lag;

  static async open({ table, token }) {
    const name = `pitbook.table.${table}`;
    const left = whatWasLeft(name);
    const latest = (kept) => (left && left.tab === kept?.tab && left.saves > kept.saves ? left : kept);
    const kept = await takeUp(name, (kept) => ({ ...latest(kept), tab: newKey(), saves: 0 }));
    leave(name, null);
    return new Table(table, token, name, kept, await Sent.open(name));
  }

  constructor(code, token, name, kept, sent) {
    super();
    Object.assign(this, { code, token, name, sent, tab: kept.tab });
    this.state = kept.state ?? null;
    this.taps = kept.taps ?? [];
    this.base = kept.base ?? null; // where play must be for the first tap
    this.bets = kept.bets ?? null; // for the next round
    this.reopened = kept.reopened ?? null; // the round that a mend opened again after Deal
    this.seen = kept.seen ?? null; // the server's last ETag
    this.place = kept.place ?? null; // and where play was then
    this.recovery = kept.recovery ?? null; // while the server is behind that
    this.offline = this.lagging = Boolean(kept.state); // until the server has been heard
    this.#saved = new Set(this.taps.map(({ key }) => key));
    addEventListener("pagehide", () => this.#unsaved && !this.retired && leave(name, this.#unsaved));
  }

  // Whether the state may be behind the real table, so that nothing may be concluded from it.
  get behind() {
    return this.offline || Boolean(this.recovery) || this.taps.some((tap) => !tap.needsSuit);
  }

  get stop() {
    return this.taps[0]?.stop;
  }

  get sending() {
    return !this.stop && (this.taps.length > 0 ? !this.taps[0].needsSuit : Boolean(this.recovery));
  }

  // The last tap's rank, if that card is waiting for its suit.
  get rank() {
    const last = this.taps.at(-1);
    return last?.needsSuit ? last.body.card : null;
  }

  // The staff number of a relief whose sign-in has yet to reach the server.
  get relief() {
    return this.taps.findLast(({ route }) => route === "dealer/sign-in")?.body.number;
  }

  get savedTaps() {
    return this.taps.filter(({ key }) => this.#saved.has(key));
  }

  changed() {
    if (this.retired) return;
    this.saving = this.#save();
    this.#announce();
  }

  async #save() {
    const { tab, state, taps, base, bets, reopened, seen, place, recovery } = this;
    const all = { tab, saves: ++this.#saves, state, taps, base, bets, reopened, seen, place, recovery };
    const ours = (this.#unsaved = structuredClone(all));
    // A tab that has yet to hear that it is retired must not write over its successor.
    const kept = await update(this.name, (old) => (old && old.tab !== tab ? old : ours)).catch(() => null);
    this.cannotSave = kept !== ours;
    if (kept === this.#unsaved) this.#unsaved = null;
    if (kept === ours) this.#saved = new Set(ours.taps.map(({ key }) => key));
    else if (kept) this.retired = true;
    this.#announce();
  }

  #announce() {
    if (!this.behind) {
      clearTimeout(this.#lag);
      [this.#lag, this.lagging] = [null, false];
    } else if (this.offline || this.stop || this.recovery) {
      this.lagging = true;
    } else {
      this.#lag ??= setTimeout(() => ((this.lagging = true), this.#announce()), LAG);
    }
    this.dispatchEvent(new Event("change"));
  }

  show(state) {
    const [before, now] = [this.state, state].map((each) => each?.round && betsOf(each.round));
    const differs = JSON.stringify(before) !== JSON.stringify(now);
    // The new bets are still on the table, and Deal has to place those and not the old ones.
    if (now && state.round.id === this.state?.previous_round?.id) this.reopened = state.round.id;
    if (now && state.round.id !== this.reopened && !this.taps.length && (state.round.status === "open" || differs || !this.bets)) this.bets = now;
    this.state = state;
    // Or Deal would repeat a bet on a seat or a spot that the table no longer has.
    this.bets &&= this.bets.filter((bet) => mayBePlaced(bet, state));
  }

  // Whether the server has every tap. It waits for those on their way, but not through an outage.
  async caughtUp() {
    while (this.sending && !this.offline) await pause(20);
    return !this.sending;
  }

  get(path, headers) {
    return this.#request(path, { headers });
  }

  async post(route, body, key = newKey(), place = undefined) {
    const headers = { "Idempotency-Key": key, ...(place && { "Pitbook-Place": place }) };
    const answer = await this.#request(`${route}/`, { body, headers });
    const isRecorded = answer.headers?.has("Pitbook-Event") || answer.data?.code === "card-held";
    if (isRecorded && !this.retired) this.sent.note(route, body, key, answer.headers);
    this.answered = performance.now();
    this.heard(answer);
    return answer;
  }

  async #request(path, { body, headers }) {
    const { code, token, seen } = this;
    const all = { ...headers, ...(seen && { "Pitbook-Seen": seen }) };
    return { ...(await request(`tables/${code}/${path}`, { token, body, headers: all })), seen };
  }

  heard({ status, headers, data, seen }) {
    this.offline = status === 0;
    this.trouble = this.offline ? data.detail : null;
    this.unpaired ||= status === 401;
    if (data?.code === "server-behind" && seen === this.seen) this.#beginRecovery();
    if (headers?.has("ETag")) [this.seen, this.place] = [headers.get("ETag"), headers.get("Pitbook-Place") ?? this.place];
  }

  // A second loss in the middle of one still has to get back to where the first began.
  #beginRecovery() {
    if (this.recovery && !this.recovery.reported) return;
    const base = this.taps.length ? this.base : this.state.at;
    const wasInStep = base.round === this.state.at.round && base.step === this.state.at.step;
    this.recovery = { place: this.place, base, wasInStep, ...this.recovery, key: newKey(), reported: false };
  }

  // For what needs its answer at once, such as signing in. It gives the trouble, if there was any.
  async direct(route, body) {
    const { status, data } = await this.post(route, body);
    if (data.seq) this.show(data);
    this.changed();
    return status === 201 ? null : data.detail;
  }
}
