// A queued tap in words, and in the notation that a gap is filed in.

import { entryName } from "./cards.js";
import { _ } from "./text.js";

export function notation({ route, body }) {
  const name = body.action ?? body.ruling ?? body.correction ?? body.fate;
  if (route === "cards") return body.card ?? `code=${encodeURIComponent(body.code)}`;
  if (route === "rounds") return `bets ${body.bets.map((b) => `${b.seat}=${b.amount}`).join(" ")}`;
  if (!name) return route;
  const value = body.amount ?? body.card ?? body.entry ?? body.nets?.map((n) => `${n.seat}:${n.net}`);
  const address = body.position ? `@${body.position}` : body.seat ? `:${body.seat}` : "";
  return name + address + (value ? `=${value}` : "");
}

export function tapName(tap) {
  const names = {
    rounds: _("Deal"),
    shoes: _("New shoe"),
    undo: _("Undo"),
    corrections: _("Correction"),
    strays: _("The reader's card"),
    gaps: _("A gap in the record"),
    "recording/suspend": _("Suspend recording"),
    "recording/resume": _("Resume recording"),
  };
  return names[tap.route] ?? entryName(notation(tap));
}

export function tapFor(play) {
  const [action, seat] = play.split(":");
  if (play.length <= 2) return { route: "cards", body: { card: play } };
  return { route: "actions", body: seat ? { action, seat: Number(seat) } : { action } };
}
