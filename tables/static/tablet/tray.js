// The tray's paperwork: buy-ins, counts, slips and the change of shift.

import { newKey } from "./api.js";
import { button, h } from "./dom.js";
import { cardField, nameOn } from "./patrons.js";
import { askAmounts, choose, field, form, sheet, tell } from "./sheet.js";
import { seatCount } from "./spots.js";
import { _, amountHint, decimalMark, money, sum, times, typedAmount } from "./text.js";

const NOTES = [20, 50, 100, 200, 300, 500, 1000, 2000];

// Asks the dealer to confirm something that they cannot take back alone.
const isRight = (what, otherwise) => choose(what, [[otherwise, false], [_("OK"), true]]);

export async function buyIn(table, queue, way = "cash", onSeat = undefined) {
  const kinds = { cash: _("Cash"), marker: _("Marker"), voucher: _("Voucher"), cashless: _("Cashless") };
  const { markers, patrons, cashes_chips } = table.state.equipment;
  if (cashes_chips) kinds.out = _("Cash out chips");
  if (markers === "off") delete kinds.marker;
  // Sized to the table: where the minimum is 500, nobody buys in for 20.
  const scale = 10 ** Math.max(0, Math.floor(Math.log10(table.state.limits.min_bet / 5)));
  let paid_with;
  let seat = onSeat;
  const amount = await sheet(way === "out" ? kinds.out : _("Buy-in"), (done) => {
    const ways = Object.entries(kinds).map(([kind, label]) => button(label, () => pick(kind), "way"));
    function pick(kind) {
      paid_with = kind;
      ways.forEach((way, index) => (way.ariaPressed = String(Object.keys(kinds)[index] === kind)));
    }
    pick(way);
    const seats = Array.from({ length: patrons ? seatCount(table.state) : 0 }, (_unused, index) => {
      const label = [_("Seat {seat}", { seat: index + 1 }), nameOn(table, { seat: index + 1 })].filter(Boolean).join(": ");
      return Object.assign(button(label, () => pickSeat(index + 1), "way"), { ariaPressed: String(index + 1 === seat) });
    });
    function pickSeat(number) {
      seat = seat === number ? undefined : number;
      seats.forEach((key, index) => (key.ariaPressed = String(index + 1 === seat)));
    }
    const other = async () => done((await askAmounts(paid_with === "out" ? kinds.out : _("Buy-in"), [_("Amount")]))?.[0]);
    const notes = NOTES.map((note) => String(note * scale));
    return [
      h(".choices", ways),
      patrons && h(".choices.even", seats),
      h(".choices.even", notes.map((note) => button(money(note), () => done(note), "note")), button(_("Type an amount"), other)),
    ];
  });
  if (!amount) return;
  if (paid_with === "out") return (await isRight(`${kinds.out}: ${money(amount)}`, _("Cancel it"))) && queue.add("cash-outs", { amount, seat });
  const isNumbered = paid_with === "marker" && (markers === "checked" || (seat && nameOn(table, { seat })));
  if (isNumbered) return issueMarker(table, amount, seat);
  queue.add("buy-ins", { amount, paid_with, seat });
}

// Returns whether the marker was issued.
export async function issueMarker(table, amount, seat) {
  const title = `${_("Marker")}: ${money(amount)}`;
  const card = cardField();
  const whose = seat && nameOn(table, { seat }) ? { body: { amount, seat } } : { body: { amount }, extra: card };
  const answer = await signed(table, title, "markers", { counts: false, witnessed: false, ...whose });
  if (answer) tell(title, _("This is marker {number}. The cage's page prints it.", answer.marker));
  return Boolean(answer);
}

function person(label, role) {
  const digits = { inputmode: "none", pattern: "[0-9]{1,12}" };
  return [field(label, { name: `${role}-number`, ...digits }), field(_("PIN"), { name: `${role}-pin`, type: "password", ...digits })];
}

const reasonField = (value) => field(_("Reason"), { name: "reason", maxlength: 500, required: "", value });

// Opens the sheet for anything that a supervisor signs. Returns the server's answer, or undefined.
// A lone dealer's count needs no PIN, so it takes its place in the `queue` like any tap.
function signed(table, title, route, { counts = true, witnessed = true, extra = [], body = {}, hint = "", queue = null, last = { count: null } }) {
  const isAlone = Boolean(queue) && table.state.equipment.lone;
  const hasTerminal = table.state.equipment.terminal && ["shift/close", "shift/change"].includes(route);
  const chips = counts ? table.state.equipment.chips : [];
  return sheet(title, (done) => {
    let key = newKey();
    const total = h("p.sum");
    const counted = (values) => chips.filter(({ value }) => values[value]).map(({ value }) => [value, Number(values[value])]);
    const submit = async (values) => {
      if (table.sending && !isAlone) return _("Wait until the saved taps have been sent.");
      const who = (role) => (values[`${role}-number`] ? { number: values[`${role}-number`], pin: values[`${role}-pin`] } : undefined);
      const count = counted(values).length ? Object.fromEntries(counted(values)) : undefined;
      if (!count && ["counts", "slips", "amendments"].includes(route)) return _("Count the chips first.");
      if (route === "amendments" && JSON.stringify(count) === last.count) return _("The record says that already, so nothing was amended.");
      const sent = (answer) => {
        last.count = JSON.stringify(count);
        done(answer);
      };
      const terminal = values.terminal ? typedAmount(values.terminal) : undefined;
      if (terminal === null) return amountHint();
      const all = { ...body, terminal, chips: count, reason: values.reason, patron: values.patron, marker: values.marker || undefined, supervisor: who("supervisor"), witness: who("witness") };
      // With no connection, no variance comes back to show up a slip of the finger.
      if (isAlone && table.offline && count && !(await isRight(total.textContent, _("Recount")))) return;
      if (isAlone) return sent(queue.ask(route, all));
      const { status, data } = await table.post(route, all, key);
      if (status) key = newKey(); // with no answer, the same key keeps a second try from doubling it
      if (data.seq) table.show(data);
      table.changed();
      return status === 201 ? sent(data) : data.detail;
    };
    const fields = [
      h(".counts", chips.map(({ value }) => field(money(value), { name: value, inputmode: "none", pattern: "[0-9]{1,6}" }))),
      counts && total,
      hasTerminal && field(_("The card terminal's total"), { name: "terminal", inputmode: "none" }),
      extra,
      isAlone && route !== "amendments" && reasonField(_("Working alone")),
      !isAlone && person(_("Supervisor's number"), "supervisor"),
      !isAlone && witnessed && person(_("Dealer's number"), "witness"),
    ];
    const entry = form(fields, _("OK"), submit, { extraKeys: hasTerminal ? [decimalMark()] : [] });
    entry.addEventListener("input", () => {
      const stacks = counted(Object.fromEntries(new FormData(entry))).filter(([, count]) => Number.isInteger(count) && count > 0);
      const worth = stacks.map(([value, count]) => times(value, count));
      total.textContent = _("Total {amount}", { amount: money(sum("0", ...worth)) });
    });
    return [hint && h("p", hint), entry];
  });
}

// Takes a blind count, and shows its variance once the server has answered.
async function count(table, title, route, options = {}) {
  if (!table.behind && table.state.round?.status === "open") return tell(title, _("Finish the round first, or void it under More."));
  const { queue, last = {} } = options; // `last` remembers the count, so that the same one is not sent as an amendment
  const { tray } = (await signed(table, title, route, { ...options, last })) ?? {};
  if (!tray?.variance && !tray?.estimated_win) return;
  const counted = tray.variance
    ? _("Counted {counted}. Tray variance {variance}.", { counted: money(tray.counted), variance: money(tray.variance) })
    : _("Counted {counted}. Estimated win {win}.", { counted: money(tray.counted), win: money(tray.estimated_win) });
  const terminal = Number(tray.terminal_variance) ? ` ${_("Terminal variance {variance}.", { variance: money(tray.terminal_variance) })}` : "";
  if (!(await choose(counted + terminal, [[_("Recount"), true], [_("OK"), false]]))) return;
  if (route === "counts") return count(table, _("Recount"), route, { queue });
  return count(table, _("Recount"), "amendments", { extra: reasonField(_("Recount")), body: { shift: tray.shift, figure: "closer" }, queue, last });
}

export const openShift = (table, queue) =>
  count(table, _("Open the shift"), "shift/open", { hint: _("With no count, the last closer is the opener."), queue });

async function slip(table, type, title) {
  const answer = await signed(table, title, "slips", { witnessed: false, body: { type } });
  const message = () => _("Slip {number}, for {amount}, now waits for the cashier.", { number: answer.slip.number, amount: money(answer.slip.total) });
  if (answer) tell(title, message());
}

async function repayment(table, title) {
  const paid_with = await choose(title, [[_("Chips"), "chips"], [_("Cash"), "cash"]]);
  const [amount] = (paid_with && (await askAmounts(title, [_("Amount")]))) ?? [];
  const required = paid_with === "cash" && ""; // the server knows if one with no number is owed
  const extra = field(_("The marker's number"), { name: "marker", inputmode: "none", pattern: "[0-9]{1,12}", required });
  if (amount) signed(table, `${title}: ${money(amount)}`, "repayments", { counts: false, witnessed: false, extra, body: { amount, paid_with } });
}

export function trayItems(table, queue) {
  if (!table.state.shift) return [[_("Open the shift"), () => openShift(table, queue)]];
  const hint = _("Count each chip. With no count, the tray is recorded as not counted.");
  const item = (title, action) => [title, () => action(title)];
  return [
    item(_("Count the tray"), (title) => count(table, title, "counts", { queue })),
    table.state.equipment.cashes_chips && item(_("Cash out chips"), () => buyIn(table, queue, "out")),
    item(_("Fill"), (title) => slip(table, "fill", title)),
    item(_("Credit"), (title) => slip(table, "credit", title)),
    item(_("A marker is repaid"), (title) => repayment(table, title)),
    item(_("Change the shift"), (title) => count(table, title, "shift/change", { hint, queue })),
    item(_("Close the shift"), (title) => count(table, title, "shift/close", { hint, queue })),
  ];
}
