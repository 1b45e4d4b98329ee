// What this tablet knows: its table's last state, the taps that are not confirmed yet, and the
// state that those will bring. It is saved at every change, and nothing is sent before it is on disk.

import { newKey, pause, request } from "./api.js";
import { Backlog } from "./backlog.js";
import { Forecast } from "./forecast/forecast.js";
import { Sent } from "./sent.js";
import { betsOf, mayBePlaced } from "./spots.js";
import { load, readUnsaved, stashUnsaved, update } from "./store.js";

const LAG = 250; // ms that taps may wait before the screen admits to being behind
const FEW = 50; // taps that are worth waiting for
const IDS_KEPT = 8;

export class Table extends EventTarget {
  state = null; // for the screen: the forecast, or else what the server has confirmed
  isAssisted = false; // whether `state` is a forecast that includes every tap
  offline = false;
  hasQueued = false; // it is offline, or still has taps from when it was
  connectionError = null; // why it is offline, in words
  forbidden = false; // the server is there, but this tablet's token does not let it deal here
  unpaired = false;
  superseded = false; // another tab has taken over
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
    const left = readUnsaved(name);
    const latest = (kept) => (left && left.tab === kept?.tab && left.saves > kept.saves ? left : kept);
    const kept = await load(name, (kept) => ({ ...latest(kept), tab: newKey(), saves: 0 }));
    stashUnsaved(name, null);
    const backlog = new Backlog(name);
    const taps = await backlog.unpacked(kept.taps ?? []);
    return new Table(table, token, name, { ...kept, taps }, await Sent.open(name), backlog);
  }

  constructor(code, token, name, kept, sent, backlog) {
    super();
    this.code = code;
    this.token = token;
    this.name = name;
    this.sent = sent;
    this.backlog = backlog;
    this.tab = kept.tab;
    this.taps = kept.taps;
    this.confirmed = kept.state ?? null;
    this.base = kept.base ?? null; // where play must be for the first tap
    this.bets = kept.bets ?? null; // for the next round
    this.reopened = kept.reopened ?? null; // the round that a correction opened again after Deal
    this.seen = kept.seen ?? null; // the server's last ETag
    this.place = kept.place ?? null; // and where play was then
    this.recovery = kept.recovery ?? null; // while the server is behind that
    this.roundIds = kept.roundIds ?? []; // the tablet's own and the server's, for the last few
    this.shown = kept.shown ?? null; // a round's money as it was forecast, until the server has confirmed it
    this.disagreements = kept.disagreements ?? []; // until the dealer has read them
    this.drawn = kept.drawn ?? []; // from the tablet's own deck
    this.offline = this.hasQueued = Boolean(kept.state); // until the server has been heard
    this.forecast = new Forecast(document.body.dataset.copy, (id) => this.realId(id));
    this.state = this.#forecastState();
    this.lagging = this.behind;
    this.#saved = new Set(this.taps.map(({ key }) => key));
    addEventListener("pagehide", () => this.#unsaved && !this.superseded && stashUnsaved(name, this.#unsaved));
  }

  // Whether the server may not have all that has happened.
  get isAhead() {
    return this.offline || Boolean(this.recovery) || this.taps.some((tap) => !tap.needsSuit);
  }

  // Whether the state may be behind the real table, so that nothing may be concluded from it.
  get behind() {
    return this.isAhead && !this.isAssisted;
  }

  // Whether only the forecast can answer a question about the rounds without a wait.
  get goesByForecast() {
    return this.isAhead && this.isAssisted;
  }

  realId(id) {
    return this.roundIds.find(([own]) => own === id)?.[1] ?? id;
  }

  nameRound(own, real) {
    this.roundIds = [[own, real], ...this.roundIds].slice(0, IDS_KEPT);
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
    if (this.superseded) return;
    this.refresh();
    this.saving = this.#save();
    this.#announce();
  }

  async #save() {
    const { tab, confirmed, base, bets, reopened, seen, place, recovery, roundIds, shown, disagreements, drawn } = this;
    const [[taps, tidyUp], keys] = [this.backlog.packed(this.taps), this.taps.map(({ key }) => key)];
    const known = { state: confirmed, base, bets, reopened, seen, place, recovery, roundIds, shown, disagreements, drawn };
    const all = { tab, saves: ++this.#saves, taps, ...known };
    const ours = (this.#unsaved = structuredClone(all));
    // A tab that has yet to hear that it is superseded must not write over its successor.
    const kept = await update(this.name, (old) => (old && old.tab !== tab ? old : ours)).catch(() => null);
    this.cannotSave = kept !== ours;
    if (kept === this.#unsaved) this.#unsaved = null;
    if (kept === ours) (this.#saved = new Set(keys)), tidyUp();
    else if (kept) this.superseded = true;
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
    this.confirmed = state;
    this.refresh();
  }

  // Brings `state` up to date with the taps.
  refresh() {
    this.hasQueued = this.offline || (this.hasQueued && this.taps.length > 0);
    const [last, state] = [this.state, this.#forecastState()];
    this.state = state;
    if (JSON.stringify(last) !== JSON.stringify(state)) this.#followBets(last, state);
  }

  // Returns the state to show. Nothing is forecast past a refusal, or from a position that the taps
  // were not made for. While the server can check a PIN, no money is shown on the strength of one.
  #forecastState() {
    const { confirmed, base, stop, recovery } = this;
    const taps = this.rank ? this.taps.slice(0, -1) : this.taps;
    const follows = confirmed && (!taps.length || ["shift", "round", "step"].every((part) => base[part] === confirmed.at[part]));
    const waits = stop || recovery || taps[0]?.place || (!this.hasQueued && taps.some(({ hasPin }) => hasPin));
    const forecast = follows && !waits ? this.forecast.state(confirmed, taps) : this.forecast.forget();
    this.isAssisted = Boolean(forecast);
    return forecast ?? confirmed;
  }

  #followBets(last, state) {
    const [before, now] = [last, state].map((each) => each?.round && betsOf(each.round));
    const differs = JSON.stringify(before) !== JSON.stringify(now);
    const isRound = (id) => now && state.round.id === this.realId(id);
    // The new bets are still on the table, and Deal has to place those and not the old ones.
    if (isRound(last?.previous_round?.id)) this.reopened = state.round.id;
    const isWhole = !this.taps.length || this.isAssisted;
    if (now && !isRound(this.reopened) && isWhole && (state.round.status === "open" || differs || !this.bets)) this.bets = now;
    // Or Deal would repeat a bet on a seat or a spot that the table no longer has.
    this.bets &&= this.bets.filter((bet) => mayBePlaced(bet, state));
  }

  // Returns whether the server has every tap. It waits for a few on their way, but not through an outage.
  async caughtUp() {
    while (this.sending && !this.offline && this.taps.length < FEW) await pause(20);
    return !this.sending;
  }

  get(path, headers) {
    return this.#request(path, { headers });
  }

  async post(route, body, key = newKey(), place = undefined) {
    const headers = { "Idempotency-Key": key, ...(place && { "Pitbook-Place": place }) };
    const answer = await this.#request(`${route}/`, { body, headers });
    const isRecorded = answer.headers?.has("Pitbook-Event") || answer.data?.code === "card-held";
    if (isRecorded && !this.superseded) {
      this.sent.note(route, body, key, answer.headers);
      this.sent.save();
    }
    this.answered = performance.now();
    this.noteAnswer(answer);
    return answer;
  }

  async #request(path, { body = undefined, headers }) {
    const { code, token, seen } = this;
    const queued = this.hasQueued && this.taps.length > 0 && { "Pitbook-Queued": "1" };
    const all = { ...headers, ...(seen && { "Pitbook-Seen": seen }), ...queued, "Pitbook-Forecast": "1" };
    return { ...(await request(`tables/${code}/${path}`, { token, body, headers: all })), seen };
  }

  noteAnswer({ status, headers = undefined, data, seen }) {
    this.offline = status === 0;
    this.connectionError = this.offline ? data.detail : null;
    this.unpaired ||= status === 401;
    if (data?.code === "server-behind" && seen === this.seen) this.#beginRecovery();
    if (headers?.has("ETag")) [this.seen, this.place] = [headers.get("ETag"), headers.get("Pitbook-Place") ?? this.place];
  }

  // A second loss in the middle of one still has to get back to where the first began.
  #beginRecovery() {
    if (this.recovery && !this.recovery.reported) return;
    const { at } = this.confirmed;
    const base = this.taps.length ? this.base : at;
    const wasInStep = base.round === at.round && base.step === at.step;
    this.recovery = { place: this.place, base, wasInStep, ...this.recovery, key: newKey(), reported: false };
  }

  // Posts past the queue, for what needs its answer at once. Returns the error's message, or null.
  async direct(route, body) {
    const { status, data } = await this.post(route, body);
    if (data.seq) this.show(data);
    this.changed();
    return status === 201 ? null : data.detail;
  }
}
