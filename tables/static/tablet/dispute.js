// A supervisor opens a dispute at the table.

import { newKey } from "./api.js";
import { cardName } from "./cards.js";
import { button } from "./dom.js";
import { lastRounds } from "./fix.js";
import { credentials } from "./people.js";
import { choose, chooseSeat, field, form, sheet, tell } from "./sheet.js";
import { _, amountHint, decimalMark, typedAmount } from "./text.js";

export async function openDispute(table) {
  const title = _("Open a dispute");
  if (!(await table.caughtUp()) || table.offline) return tell(title, _("This needs the server. Note the time, and open it when the server is back."));
  const rounds = await lastRounds(table, title, _("For a round of an earlier shift, open the dispute in the back office."));
  const name = ({ id, dealer }) => `${id} (${_("Dealer")} ${dealer.cards.map(cardName).join(" ")})`;
  const round = rounds && (await choose(_("Which round?"), rounds.map((each) => [name(each), each.id])));
  const seats = Array.from({ length: table.state.limits.seats }, (_unused, index) => index + 1);
  const seat = round && (await chooseSeat(title, seats));
  if (!seat) return;

  const opened = await sheet(`${title}: ${round}, ${_("Seat {seat}", { seat })}`, (done) => {
    let [settle, key] = [false, newKey()];
    const submit = async ({ number, pin, amount, due, ...texts }) => {
      const body = { ...texts, round, seat, settle, amount: typedAmount(amount), due: due || undefined };
      settle = false;
      if (!body.amount) return amountHint();
      const { status, data } = await table.post("disputes", { ...body, supervisor: { number, pin } }, key);
      if (status) key = newKey(); // with no answer, the same key keeps a second try from doubling it
      return status === 201 ? done(data) : data.detail;
    };
    const fields = [
      field(_("Amount claimed"), { name: "amount", inputmode: "none", required: "" }),
      field(_("Due date (else in a week)"), { name: "due", type: "date" }),
      field(_("The player's claim"), { name: "claim", maxlength: 2000, required: "" }),
      field(_("Patron reference (optional)"), { name: "patron", maxlength: 200 }),
      credentials(),
    ];
    const pay = () => entry.reportValidity() && ((settle = true), entry.requestSubmit());
    const entry = form(fields, _("Open it"), submit, { extraKeys: [decimalMark()], more: button(_("Open and pay it now"), pay) });
    return entry;
  });
  if (!opened) return;
  const next = opened.status === "settled" ? _("Pay the player from the tray.") : _("An auditor will decide it.");
  tell(_("Dispute {number} is on record", { number: opened.dispute }), next);
}
