// Which table this tablet belongs to.

import { request } from "./api.js";
import { h } from "./dom.js";
import { field, form } from "./sheet.js";
import { load, update } from "./store.js";
import { _ } from "./text.js";

const NAME = "pitbook.pairing";

const keep = (pairing) => update(NAME, () => pairing).catch(() => pairing);
export const pairAgain = () => keep(null).then(() => location.reload());

export async function pairing() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  const kept = await load(NAME);
  if (link.has("token")) return keep({ table: link.get("table"), token: link.get("token") });
  let error = "";
  if (link.has("pair")) {
    const { status, data } = await request("pairing/", { body: { code: link.get("pair") } });
    if (status === 201) return keep(data);
    error = data.detail;
  }
  // After a link that failed, going on at the old table would look as if it had worked.
  return (!error && kept) || askForCode(error, link.has("moved"));
}

function askForCode(error, hasMoved) {
  return new Promise((resolve) => {
    const code = field(_("Pairing code"), { name: "code", autocapitalize: "characters", required: "" });
    const entry = form(code, _("Pair"), async (body) => {
      const { status, data } = await request("pairing/", { body });
      return status === 201 ? resolve(keep(data)) : data.detail;
    });
    entry.querySelector(".trouble").textContent = error;
    const help = hasMoved
      ? _("An admin opens this tablet under Devices in the back office, and issues a new pairing code. Its taps are kept.")
      : _("A supervisor gets a code from the pit screen. Taps that are not sent yet are kept.");
    document.body.replaceChildren(h("main.plain", h("h1", _("Pair this tablet with its table")), h("p", help), entry));
  });
}
