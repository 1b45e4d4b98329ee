// Sending a long queue's plain play many taps at a time.
//
// A batch only takes taps off the queue that the server has accepted. Any other tap is then sent by
// itself under the same key, so refusals, approvals and lost entries have just one path.

import { applyAnswer } from "./outcomes.js";
import { isPlay } from "./taps.js";

const FEWEST = 8; // taps
const LONGEST = 15_000; // characters, of the 16 KB that a body may have

const isPlain = (tap) => isPlay(tap) && !(tap.at || tap.place || tap.files || tap.people || tap.hasPin || tap.extra.reason || tap.extra.approval);

// Returns the first taps as the server takes them together, or null if they are too few. The last
// tap is never among them, since the dealer may still change it.
export function nextBatch({ taps, shown, confirmed, offline, recovery }) {
  if (offline || recovery) return null;
  const entries = [];
  let [length, nets] = [0, confirmed.round?.status === "open" ? shown?.nets : undefined];
  for (const tap of taps.slice(0, -1)) {
    if (!isPlain(tap)) break;
    // The server stops where it pays otherwise, so that the report goes in while that round is its last.
    nets = tap.shown?.nets ?? (tap.route === "rounds" ? undefined : nets);
    const entry = { route: tap.route, key: tap.key, body: { ...tap.body, device_time: tap.time }, shown: nets };
    length += JSON.stringify(entry).length + 1;
    if (length > LONGEST) break;
    entries.push(entry);
  }
  return entries.length >= FEWEST ? entries : null;
}

// Sends a batch, and returns whether any of its taps were entered.
export async function sendBatch(table, entries) {
  const { status, data } = await table.post("backlog", { at: table.base, entries });
  if (status !== 200 || table.superseded) return false;
  const { entered, ...state } = data;
  for (const [index, named] of entered.entries()) {
    const [{ route, body, key }, [tap], headers] = [entries[index], table.taps, new Headers(named)];
    table.sent.note(route, body, key, headers);
    if (tap?.key !== key) continue;
    applyAnswer(table, tap, 201, headers, state);
    table.shown = tap.shown ?? table.shown;
  }
  table.sent.save();
  table.confirmed = state;
  return entered.length > 0;
}
