// How a round's results differ from those that the screen gave before it was corrected.
// It is the twin of `tables.records.differences` on the server.

import { abs, formatAmount, parseAmount, sum } from "../../blackjack/money.js";
import { asData } from "../../blackjack/settlement.js";
import { byName } from "../../blackjack/spots.js";
import { stacksFor } from "../chips.js";
import { lineName } from "./rounds.js";

const placeOf = ({ seat, spot }) => `${seat} ${spot}`;
const mispays = (lines) => lines.filter(({ kind }) => kind === "mispay").length;

export function change({ round, payouts, shown, early, justChanged }, chips) {
  if (!shown.length || payouts.some(({ kind }) => kind === "as-paid")) return [];
  const { decimals } = round.rules;
  const [text, total] = [(amount) => formatAmount(amount, decimals), (lines) => sum(lines.map(({ net }) => parseAmount(net, decimals)))];
  const present = payouts.map((line) => asData(line, decimals));

  function at(place) {
    const now = present.filter((line) => placeOf(line) === place);
    const [names, found] = [now.map(lineName), new Map()];
    const done = names.filter((name) => early.includes(name));
    for (const [age, lines] of [...shown].reverse().entries()) {
      const then = lines.filter((line) => placeOf(line) === place);
      if (mispays(then) < mispays(now)) break; // a mispay says what the chips did
      const isChanged = then.some((line) => !names.includes(lineName(line))) || (age === 0 && justChanged);
      const [before, net] = [total(then.filter((line) => !done.includes(lineName(line)))), total(now) - total(then)];
      if (isChanged && net) found.set(`${before} ${net}`, { before: text(before), net: text(net), chips: stacksFor(text(abs(net)), chips) });
    }
    return [...found.values()];
  }

  const lines = [present, ...shown].flat().sort((a, b) => a.seat - b.seat || byName(a.spot, b.spot));
  return [...new Set(lines.map(placeOf))].flatMap((place) => {
    const [[seat, spot], [latest, ...earlier]] = [place.split(" "), at(place)];
    return latest ? { seat: Number(seat), spot, ...latest, earlier } : [];
  });
}
