// Signing a dealer in, and asking for a supervisor's approval.

import { button, h } from "./dom.js";
import { field, form, sheet } from "./sheet.js";
import { _ } from "./text.js";

export function credentials() {
  const digits = { inputmode: "none", pattern: "[0-9]{1,12}", required: "" };
  return [
    field(_("Staff number"), { name: "number", ...digits }),
    field(_("PIN"), { name: "pin", type: "password", ...digits }),
  ];
}

// Asks for a staff number and PIN until the server takes them. In an outage nobody can check them,
// so they take their place among the taps, and the rounds after them are the relief's.
export function signIn(table, queue) {
  return sheet(_("Dealer signs in"), (done) =>
    form(credentials(), _("OK"), async (person, element) => {
      if ((await table.caughtUp()) && !table.offline) {
        const error = await table.direct("dealer/sign-in", person);
        element.pin.value = "";
        if (!table.offline) return error ?? done();
      }
      queue.addSignIn(person);
      done();
    }),
  );
}

// A field for a reason, and keys for the usual ones.
function reasonFields() {
  const usual = [_("Mistap"), _("Misread card"), _("Dealer's error"), _("Equipment fault")];
  const reason = field(_("Reason"), { name: "reason", maxlength: 500, required: "" });
  const input = reason.querySelector("input");
  return [[reason, h(".choices", usual.map((text) => button(text, () => (input.value = text))))], input];
}

const withReason = (done) => (values) => (values.reason.trim() ? done(values) : _("Give a reason."));

// Returns a PIN with its reason, a request to call the pit, a lone dealer's reason, or undefined.
export function askApproval(table, what, why) {
  if (!table.state.equipment.lone) return askSupervisor(table, what, why);
  return sheet(what, (done) => {
    const more = button(_("Supervisor's PIN"), () => done(askSupervisor(table, what)));
    const alone = _("You work alone, so give a reason. It will be reviewed.");
    return [why && why !== alone && h("p", why), h("p", alone), form(reasonFields()[0], _("OK"), withReason(done), { more })];
  });
}

function askSupervisor(table, what, why) {
  return sheet(_("Supervisor: {what}", { what }), (done) => {
    const [reason, input] = reasonFields();
    const more = !table.offline && button(_("Call the pit"), () => done({ ask: true, reason: input.value.trim() }));
    return [why && h("p", why), form([credentials(), reason], _("Approve"), withReason(done), { more })];
  });
}

// Asks for the PINs of an entry that the server has lost. Returns them as parts of its body, or undefined.
export function askPinsAgain(what, { people, body }, why = _("The server has lost this, and it needs its PIN again.")) {
  const digits = { inputmode: "none", pattern: "[0-9]{1,12}", required: "" };
  const labels = { approval: _("Supervisor's number"), supervisor: _("Supervisor's number"), witness: _("Dealer's number") };
  const fields = people.map((role) => [
    labels[role] && field(labels[role], { name: `${role}-number`, ...digits }),
    field(_("PIN"), { name: `${role}-pin`, type: "password", ...digits }),
  ]);
  const part = (values, role) => {
    const [number, pin] = [values[`${role}-number`], values[`${role}-pin`]];
    if (role === "dealer") return { pin };
    return { [role]: { number, pin }, ...(role === "approval" && { reason: body.reason ?? _("Equipment fault") }) };
  };
  return sheet(what, (done) => [
    h("p", why),
    form(fields, _("OK"), (values) => done(Object.assign({}, ...people.map((role) => part(values, role))))),
  ]);
}
