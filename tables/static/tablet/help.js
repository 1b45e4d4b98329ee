// Calling for help and logging an incident, in two taps.
//
// These have a queue of their own, which is kept on disk like the taps. A dealer needs help most
// when a refusal is holding the taps up, and no card may wait for a call. The last few that
// were sent are kept too, and go again if the server has lost entries. It knows by their keys
// which of them it still has.

import { newKey, pause, request } from "./api.js";
import { button, h } from "./dom.js";
import { sheet } from "./sheet.js";
import { update } from "./store.js";
import { _ } from "./text.js";

const RETRY = 1000; // ms
const SHOWN_AS_SENT = 8000;
const SENT_KEPT = 20;

const incidents = () => ({
  "age-refusal": _("Refused for age"),
  intoxication: _("Refused for intoxication"),
  "gambling-talk": _("A talk about gambling"),
  disturbance: _("A disturbance"),
  "suspected-cheating": _("Suspected cheating"),
});

function markedSent(calls, key) {
  const marked = calls.map((call) => (call.key === key ? { ...call, isSent: true } : call));
  return marked.filter((call, index) => !call.isSent || index >= marked.length - SENT_KEPT);
}

export class Help {
  /** @type {{route: string, body: object, key: string, isSent?: boolean}[]} */
  #calls = [];
  #recovery = null; // the key of the last one for which the calls went again
  #sending = false;
  #sentAt = -Infinity;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.name = `${table.name}.calls`;
    this.key = button("", () => this.#ask(), "help");
    this.#change((kept) => kept);
    table.addEventListener("change", () => this.#sendAgainAfterLoss());
  }

  get #waiting() {
    return this.#calls.filter((call) => !call.isSent);
  }

  #sendAgainAfterLoss() {
    const { recovery, superseded } = this.table;
    if (!recovery || recovery.key === this.#recovery || superseded) return;
    this.#recovery = recovery.key;
    this.#change((kept) => kept.map((call) => ({ ...call, isSent: false })));
  }

  draw() {
    const isSent = performance.now() - this.#sentAt < SHOWN_AS_SENT;
    const label = this.#waiting.length ? _("Not sent yet") : isSent ? _("Sent") : _("Help");
    if (this.key.textContent !== label) this.key.textContent = label;
    this.key.classList.toggle("go", isSent || this.#waiting.length > 0);
  }

  async #ask() {
    const chosen = await sheet(_("Help"), (done) => [
      h(
        ".choices.even",
        button(_("Call a supervisor"), () => done(["help", {}]), "go"),
        button(_("Cancel the call"), () => done(["help", { withdrawn: true }])),
      ),
      h("h3", _("Log an incident")),
      h(".choices.even", Object.entries(incidents()).map(([incident, label]) => button(label, () => done(["incidents", { incident }])))),
    ]);
    if (!chosen) return;
    const call = { route: chosen[0], body: { ...chosen[1], tapped: new Date().toISOString() }, key: newKey() };
    this.#change((kept) => [...kept, call]);
  }

  // A tablet that cannot save still sends what it has in memory.
  async #change(change) {
    this.#calls = await update(this.name, (kept) => change(kept ?? this.#calls)).catch(() => change(this.#calls));
    this.draw();
    this.#send();
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    const { table } = this;
    while (this.#waiting.length && !table.superseded && !table.unpaired) {
      const [{ route, body, key }] = this.#waiting;
      // Without Pitbook-Queued the server would take it that no older tap is still to come.
      const headers = { "Idempotency-Key": key, "Pitbook-Queued": "1" };
      const { status } = await request(`tables/${table.code}/${route}/`, { token: table.token, body, headers });
      if ([0, 401, 429].includes(status)) {
        await pause(RETRY);
        continue;
      }
      if (status === 201) this.#sentAt = performance.now();
      setTimeout(() => this.draw(), SHOWN_AS_SENT);
      await this.#change((kept) => markedSent(kept, key));
    }
    this.#sending = false;
  }
}
