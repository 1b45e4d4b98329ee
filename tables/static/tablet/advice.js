// What to do with a seat's chips.
//
// The true result always comes first. After a correction nobody but the dealer knows whether chips
// have moved on what the screen said before, so the difference is only ever given as an "if".

import { drawStacks } from "./cards.js";
import { stacksFor } from "./chips.js";
import { h } from "./dom.js";
import { spotName } from "./spots.js";
import { _, money, sum, times, unsigned } from "./text.js";

export const outcomes = () => ({ win: _("Pay"), lose: _("Take"), push: _("Push"), void: _("Return") });

export const drawAmount = (amount, before = "") => h("b", { "--length": money(amount).length }, before + money(amount));

// Returns the seats that have chips to move now that the round is over, from the dealer's right.
export function payingOrder(round) {
  if (!round || round.status === "open") return [];
  const isDue = (seat) => seat.payouts.some((line) => !line.early) || differences(seat, round).length > 0;
  return round.seats.filter(isDue).map(({ seat }) => seat).reverse();
}

// Returns the seat's results that a correction has changed after the screen had shown an amount for them.
export function differences({ seat }, round) {
  return round.change
    .filter((change) => change.seat === seat)
    .flatMap(({ spot, earlier, ...latest }) => {
      const named = [latest, ...earlier].filter(({ before }) => Number(before) !== 0);
      return named.map((each) => ({ ...each, spot, isOneOfSeveral: named.length > 1 }));
    });
}

// Returns what people call a line. Only the names in Pitbook's own presets are translated.
function lineName(name) {
  const [, count, suits, line] = name.match(/^([567])-card-21$|^(suited|spades)-(6-7-8|7-7-7)$/) ?? [];
  if (count) return _("21 in {count} cards", { count });
  if (!line) return name;
  return suits === "suited" ? _("Suited {line}", { line }) : _("{line} in spades", { line });
}

// Returns why a payout is not the usual one, if the dealer needs to know.
const causeOf = ({ line, reason }) => (line ? lineName(line) : { rescue: _("Rescue"), "triple-seven": "7-7-7" }[reason]);

// `place` is the seat's turn in the paying order, or 0 if it needs none.
export function drawAdvice(seat, round, place, chips) {
  const groups = new Map();
  // A void bonus has no stake to return.
  for (const line of seat.payouts.filter(({ kind, outcome }) => kind !== "bonus" || outcome !== "void")) {
    const name = [line.spot, line.kind, line.outcome, line.early, causeOf(line)].join();
    groups.set(name, [...(groups.get(name) ?? []), line]);
  }
  const tags = [
    ...[...groups.values()].map((lines) => drawLines(lines, chips)),
    ...differences(seat, round).map((change) => drawDifference(change, chips)),
  ];
  const first = tags.find((each) => !each.matches(".done")) ?? tags[0];
  return tags.map((each) => (place && each === first ? h(".placed", h("span.place", place), each) : each));
}

function drawDifference({ spot, net, before, isOneOfSeveral, chips: stacks }, chips) {
  const values = { amount: money(unsigned(net)) };
  const [ifTaken, ifPaid] = Number(net) > 0
    ? [_("If you already took it, pay out {amount} in all", values), _("If you already paid it, pay only {amount} more", values)]
    : [_("If you already took it, take only {amount} more", values), _("If you already paid it, take back {amount} in all", values)];
  const wasTaken = Number(before) < 0;
  const earlierAdvice = isOneOfSeveral && _("The screen said: {advice}", { advice: `${outcomes()[wasTaken ? "lose" : "win"]} ${money(unsigned(before))}` });
  const what = [spotName(spot), earlierAdvice].filter(Boolean).join(", ");
  const words = h("span", { dir: document.dir }, what && h("small", what), wasTaken ? ifTaken : ifPaid);
  return h(".tag.if", words, drawStacks(stacks, chips));
}

function drawLines(lines, chips) {
  const [{ spot, kind, outcome, early }] = lines;
  const total = sum(...lines.map((line) => unsigned(outcome === "void" ? line.stake : line.net)));
  const isAllFree = lines.every(({ free }) => free) && Number(total) === 0; // only the house's own stake moves
  const amount = outcome !== "push" && !isAllFree && total;
  if (kind === "mispay") return tag("done", null, { win: _("Overpaid"), lose: _("Underpaid") }[outcome] ?? _("Mispay, put right"), amount);
  const kinds = { insurance: _("Insurance"), "even-money": _("Even money"), "as-paid": _("As paid"), bonus: _("Bonus") };
  const names = [spotName(spot), kinds[kind], causeOf(lines[0]), isAllFree && outcome !== "push" && _("Free stake")].filter(Boolean);
  const what = names.length > 0 && h("small", names.map((name, index) => (index < names.length - 1 ? [h("bdi", `${name},`), " "] : h("bdi", name))));
  if (early || ["as-paid", "paid-before-void"].includes(kind)) {
    const past = { win: _("Paid"), lose: _("Taken"), push: _("Push"), void: _("Returned") };
    return tag("done", what, past[outcome], amount);
  }
  const counted = lines.flatMap((line) => line.chips).map(({ value, count }) => times(value, count));
  const stacks = stacksFor(sum(...counted), chips);
  return tag(outcome, what, outcomes()[outcome], amount, drawStacks(stacks, chips));
}

const tag = (style, what, label, amount, stacks) =>
  h(`.tag.${style}`, h("span", { dir: document.dir }, what, h("span.sum-due", label, amount && drawAmount(amount, " "))), stacks);
