// The entries that the server has confirmed lately, in case a standby takes over without them.

import { load, update } from "./store.js";

const KEPT = 500; // about twenty minutes of play
const AT_A_TIME = 20;
const PEOPLE = ["approval", "supervisor", "witness"];

export class Sent {
  #unsaved = 0;

  static async open(name) {
    return new Sent(`${name}.sent`, await load(`${name}.sent`));
  }

  constructor(name, entries) {
    this.name = name;
    this.entries = entries ?? [];
  }

  // Keeps an entry in the form of a tap, with whose PINs it had but not the PINs themselves. While
  // many more are to follow, entries are written a few at a time.
  note(route, { at, device_time, pin, ...rest }, key, headers, hasManyMore) {
    if (rest.approval?.ask || ["answers", "losses"].includes(route)) return;
    const people = [...PEOPLE.filter((role) => rest[role]), ...(pin ? ["dealer"] : [])];
    const body = Object.fromEntries(Object.entries(rest).filter(([name]) => !PEOPLE.includes(name)));
    const [place, round] = [headers.get("Pitbook-Place") ?? "0 0", headers.get("Pitbook-Position")?.split(" ")[0]];
    const entry = { route, body, key, people, place, round, time: device_time ?? new Date().toISOString(), extra: {} };
    this.entries = [...this.entries.filter((each) => each.key !== key), entry].slice(-KEPT);
    if (!hasManyMore || ++this.#unsaved >= AT_A_TIME) this.#keep(this.entries);
  }

  forget(keys) {
    this.#keep(this.entries.filter(({ key }) => !keys.includes(key)));
  }

  #keep(entries) {
    [this.entries, this.#unsaved] = [entries, 0];
    update(this.name, () => entries).catch(() => {}); // saving the table's record reports a failing disk
  }
}
