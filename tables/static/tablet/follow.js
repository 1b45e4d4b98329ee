// Polling the table for what others enter, such as a reader's cards or a supervisor's answer.

import { pause } from "./api.js";

const WITH_A_READER = 200; // ms
const WAITING = 500;
const OTHERWISE = 3000;

function interval({ state, offline, stop }) {
  if (state?.equipment.cards_from === "reader") return WITH_A_READER;
  return offline || stop || !state?.dealer ? WAITING : OTHERWISE;
}

export async function follow(table, queue) {
  let etag = null;
  while (!table.unpaired && !table.superseded) {
    const began = performance.now();
    const { lang } = document.documentElement;
    if (!table.sending) {
      const { answered, offline } = table;
      const answer = await table.get("", etag ? { "If-None-Match": etag } : {});
      // An answer to a tap is newer than this one may be.
      if (answered === table.answered && !table.sending) {
        table.noteAnswer(answer);
        table.forbidden = [403, 404].includes(answer.status);
        if (answer.status === 200) {
          etag = answer.headers.get("ETag");
          table.show(answer.data);
        }
        if (answer.status !== 304 || offline) table.changed();
      }
    }
    queue.send();
    const wanted = interval(table);
    // Short sleeps, so that a change of pace takes effect at once.
    // An answer to a tap has the state too, so a table that is being dealt needs no other look.
    const since = () => (wanted === OTHERWISE ? Math.max(began, table.answered) : began);
    const waits = () => performance.now() - since() < Math.min(wanted, interval(table));
    // The prompt is the server's, so a change of language cannot wait.
    while (waits() && lang === document.documentElement.lang) await pause(20);
  }
}
