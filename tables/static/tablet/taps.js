// A queued tap in words, and in the notation that a gap is filed in.

import { entryName } from "./cards.js";
import { address } from "./spots.js";
import { _, money, sum, times } from "./text.js";

export function notation({ route, body }) {
  const name = body.action ?? body.ruling ?? body.correction ?? body.fate;
  if (route === "cards") return body.card ?? `code=${encodeURIComponent(body.code)}`;
  if (body.bets) return `bets ${body.bets.map((b) => `${address(b)}=${b.amount}`).join(" ")}`;
  if (route === "buy-ins") return `buy-in ${body.paid_with}=${body.amount}`;
  if (route === "dealer/sign-in") return `sign-in ${body.number}`;
  if (!name) return [route, body.type, body.amount, ...Object.entries(body.chips ?? {}).map((each) => each.join("x"))].filter(Boolean).join(" ");
  const value = body.amount ?? body.card ?? body.entry ?? body.nets?.map((n) => `${n.seat}:${n.net}`);
  const place = body.position ? `@${body.position}` : body.seat ? `:${address(body)}` : "";
  return name + place + (value ? `=${value}` : "");
}

function correctionName({ correction, position, entry, bets }) {
  const values = { position, entry: entry && entryName(entry) };
  values.bets = bets?.map((bet) => `${address(bet)}: ${money(bet.amount)}`).join("; ");
  return {
    replace: _("Entry {position} was really {entry}", values),
    redeal: _("Entry {position} was really {entry}, and later cards move", values),
    insert: _("{entry} came before entry {position}", values),
    delete: _("Delete entry {position}", values),
    bets: _("The bets were really {bets}", values),
  }[correction];
}

export function tapName(tap) {
  if (tap.route === "corrections") return correctionName(tap.body);
  const names = {
    rounds: _("Deal"),
    shoes: _("New shoe"),
    seats: _("Seat {seat}", { seat: tap.body.seat }),
    markers: `${_("Marker")} ${money(tap.body.amount)}`,
    repayments: _("A marker is repaid"),
    "cash-outs": `${_("Cash out chips")} ${money(tap.body.amount)}`,
    "buy-ins": `${_("Buy-in")} ${money(tap.body.amount)}`,
    undo: tap.body.round ? _("Undo in the last round") : _("Undo"),
    "dealer/sign-in": _("Dealer {number}", { number: tap.body.number }),
    "dealer/sign-out": _("Sign out"),
    "shift/open": _("Open the shift"),
    "shift/close": _("Close the shift"),
    "shift/change": _("Change the shift"),
    counts: _("Count the tray"),
    slips: tap.body.type === "fill" ? _("Fill") : _("Credit"),
    amendments: _("Recount"),
    disagreements: _("The server pays otherwise"),
    strays: _("The reader's card"),
    gaps: _("A gap in the record"),
    "recording/suspend": _("Suspend recording"),
    "recording/resume": _("Resume recording"),
  };
  const name = names[tap.route] ?? entryName(notation(tap));
  const stacks = Object.entries(tap.body.chips ?? {}).map(([value, count]) => times(value, count));
  return stacks.length ? `${name} ${money(sum(...stacks))}` : name;
}

export function tapFor(play) {
  const [action, seat, spot] = play.split(/[:/]/);
  if (play.length <= 2) return { route: "cards", body: { card: play } };
  return { route: "actions", body: seat ? { action, seat: Number(seat), spot } : { action } };
}

export const suitTap = ({ seat, rank }, suit) => ({ action: "suit", seat: seat ?? undefined, card: rank + suit });

export const isPlay = ({ route }) => ["cards", "actions", "rounds", "shoes"].includes(route);

export const hasReader = (state) => state.equipment.cards_from === "reader";
