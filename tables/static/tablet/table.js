// What this tablet knows: its table's last state, and the taps that are not confirmed yet.
// It is saved at every change, before anything is sent.

import { newKey, request } from "./api.js";
import { betsOf } from "./spots.js";

const LAG = 250; // ms that taps may wait before the screen admits to being behind

export class Table extends EventTarget {
  offline = false;
  unpaired = false;
  retired = false; // another tab has taken over
  lagging = false;
  answered = 0; // when a post was last answered
  #lag;

  constructor({ table, token }) {
    super();
    Object.assign(this, { code: table, token, name: `pitbook.table.${table}` });
    const kept = JSON.parse(localStorage.getItem(this.name)) ?? {};
    this.state = kept.state ?? null;
    this.taps = kept.taps ?? [];
    this.base = kept.base ?? null; // where play must be for the first tap
    this.bets = kept.bets ?? null; // for the next round
    this.offline = this.lagging = Boolean(kept.state); // until the server has been heard
  }

  // Whether the state may be behind the real table, so that nothing may be concluded from it.
  get behind() {
    return this.offline || this.taps.length > 0;
  }

  get stop() {
    return this.taps[0]?.stop;
  }

  changed() {
    if (this.retired) return;
    const { state, taps, base, bets } = this;
    localStorage.setItem(this.name, JSON.stringify({ state, taps, base, bets }));
    if (!this.behind) {
      clearTimeout(this.#lag);
      [this.#lag, this.lagging] = [null, false];
    } else if (this.offline || this.stop) {
      this.lagging = true;
    } else {
      this.#lag ??= setTimeout(() => ((this.lagging = true), this.changed()), LAG);
    }
    this.dispatchEvent(new Event("change"));
  }

  show(state) {
    const [before, now] = [this.state, state].map((each) => each?.round && betsOf(each.round));
    const differs = JSON.stringify(before) !== JSON.stringify(now);
    if (now && !this.taps.length && (state.round.status === "open" || differs || !this.bets)) this.bets = now;
    this.state = state;
    // Or Deal would repeat a bet that the table has stopped offering, with no key to take it off.
    this.bets &&= this.bets.filter(({ spot }) => !spot || state.other_spots.some((each) => each.spot === spot));
  }

  get(path, headers) {
    return request(`tables/${this.code}/${path}`, { token: this.token, headers });
  }

  async post(route, body, key = newKey()) {
    const headers = { "Idempotency-Key": key };
    const answer = await request(`tables/${this.code}/${route}/`, { token: this.token, body, headers });
    this.answered = performance.now();
    this.heard(answer);
    return answer;
  }

  heard({ status }) {
    this.offline = status === 0;
    this.unpaired ||= status === 401;
  }

  // For what needs its answer at once, such as signing in. It gives the trouble, if there was any.
  async direct(route, body) {
    const { status, data } = await this.post(route, body);
    if (data?.seq) this.show(data);
    this.changed();
    return status === 201 ? null : (data ?? {});
  }
}
