// Following the table for what others enter, such as a reader's cards or a supervisor's answer.

import { pause } from "./api.js";
import { hasReader } from "./taps.js";

const HELD = { Prefer: "wait=2" }; // the server answers as soon as the table changes
const WITH_A_READER = 200; // ms, if it answers sooner with no news
const WAITING = 500;
const OTHERWISE = 3000;
const NAP = 20; // short, so that a change of pace takes effect at once

const isLive = ({ state }) => Boolean(state) && hasReader(state);

function interval(table) {
  if (isLive(table)) return table.sending ? NAP : WITH_A_READER;
  return table.offline || table.stop || !table.state?.dealer ? WAITING : OTHERWISE;
}

export async function follow(table, queue) {
  const known = { etag: null };
  let isDue = false;
  for (const change of ["offline", "online"]) addEventListener(change, () => (isDue = true));
  while (!table.unpaired && !table.superseded) {
    isDue = false;
    const began = performance.now();
    const { lang } = document.documentElement;
    const hasMoved = !table.sending && (await look(table, known));
    queue.send();
    // The prompt is the server's, so a change of language cannot wait.
    const isSameLanguage = () => lang === document.documentElement.lang;
    const wanted = isLive(table) && hasMoved ? 0 : interval(table);
    // An answer to a tap has the state too, so a table that is being dealt needs no other look.
    const since = () => (wanted === OTHERWISE ? Math.max(began, table.answered) : began);
    while (performance.now() - since() < Math.min(wanted, interval(table)) && isSameLanguage() && !isDue) await pause(NAP);
    if (!isSameLanguage()) known.etag = null;
  }
}

// Shows the server's state, unless it is the known one. Returns whether the table has moved on.
async function look(table, known) {
  const { answered, offline } = table;
  const answer = await table.get("", { ...(known.etag && { "If-None-Match": known.etag }), ...(isLive(table) && !offline && HELD) });
  // An answer to a tap is newer than this one may be.
  if (answered !== table.answered || table.sending) return true;
  table.noteAnswer(answer);
  table.forbidden = [403, 404].includes(answer.status);
  const etag = answer.status === 200 ? answer.headers.get("ETag") : known.etag;
  if (answer.status === 200) table.show(answer.data);
  if (answer.status !== 304 || offline) table.changed();
  const hasMoved = etag !== known.etag;
  known.etag = etag;
  return hasMoved;
}
