// The entries that the server has confirmed lately, in case a standby takes over without them.

import { load, update } from "./store.js";

const KEPT = 500; // about twenty minutes of play
const PEOPLE = ["approval", "supervisor", "witness"];

export class Sent {
  static async open(name) {
    return new Sent(`${name}.sent`, await load(`${name}.sent`));
  }

  constructor(name, entries) {
    this.name = name;
    this.entries = entries ?? [];
  }

  // Keeps an entry in the form of a tap, with whose PINs it had but not the PINs themselves.
  note(route, { at, device_time, pin, ...rest }, key, headers) {
    if (rest.approval?.ask || ["answers", "losses"].includes(route)) return;
    const people = [...PEOPLE.filter((role) => rest[role]), ...(pin ? ["dealer"] : [])];
    const body = Object.fromEntries(Object.entries(rest).filter(([name]) => !PEOPLE.includes(name)));
    const [place, round] = [headers.get("Pitbook-Place") ?? "0 0", headers.get("Pitbook-Position")?.split(" ")[0]];
    const entry = { route, body, key, people, place, round, time: device_time ?? new Date().toISOString(), extra: {} };
    this.entries = [...this.entries.filter((each) => each.key !== key), entry].slice(-KEPT);
  }

  forget(keys) {
    this.entries = this.entries.filter(({ key }) => !keys.includes(key));
    this.save();
  }

  save() {
    const { entries } = this;
    update(this.name, () => entries).catch(() => {}); // saving the table's record reports a failing disk
  }
}
