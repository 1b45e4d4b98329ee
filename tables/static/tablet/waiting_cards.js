// A reader's cards that wait, which the API calls `strays`: why they wait, and the keys that settle them.

import { FACE_DOWN } from "../blackjack/cards.js";
import { button } from "./dom.js";
import { approved } from "./menu.js";
import { cardKeys, sheet } from "./sheet.js";
import { hasReader } from "./taps.js";
import { _ } from "./text.js";

// The hole card left the shoe long before any card that waits now, so none of those can be it.
export function holeCardIsDue({ round, next }) {
  const { cards } = round?.dealer ?? {};
  if (round?.status !== "open" || cards.length < 2 || !cards.includes(FACE_DOWN)) return false;
  return !next.seat && ["card", "peek"].includes(next.expects);
}

// With implied stands, the dealer may have turned the hole card with no tap on the last hand.
const standIsDue = ({ round, next, strays }) =>
  next.expects === "fate" && strays[0].cause === "hole-card-first" && round?.dealer.cards.includes(FACE_DOWN);

export function whyItWaits(state) {
  const [waiting] = state.strays;
  if (!waiting || waiting.follows) return null;
  if (waiting.typed_already) return _("It may be one that you typed. First type any card on the table that the screen lacks.");
  if (standIsDue(state)) return _("Keep it as the next, and then tap Stand and the hole card.");
  if (holeCardIsDue(state) && state.next.expects !== "peek") return _("Tap the hole card first. The reader's card waits for it.");
  if (waiting.kept) return _("The reader's card is waiting.");
  const causes = {
    unreadable: _("It could not be read."),
    repeat: _("The reader may have read one card twice."),
    "card-exhausted": _("The shoe cannot hold another like it."),
    "card-removed": _("This table's decks have no card of that rank."),
    "suit-needed": _("Keep it as the next, and then tap the suit that is asked for."),
    "table-held": _("It came while another was waiting."),
    "hole-card-first": _("It came before the hole card was turned."),
    "in-line": _("It came while another was waiting."),
    late: _("It came late. If it belongs before your last tap, tap Undo first."),
    "after-typing": _("It is none of those that you typed. Check them against the table."),
  };
  return causes[waiting.cause] ?? _("None was wanted.");
}

// Returns the keys that say what became of the first waiting card. One is highlighted only if nothing
// else can have happened.
export function waitingCardKeys(table, queue) {
  const { state } = table;
  const stop = table.stop && hasReader(state);
  const [waiting, ...more] = state.strays;
  if (waiting.follows && !stop) return [];
  const fate = (name) => ({ fate: name, stray: waiting.id });
  const askCard = (title) => sheet(title, (done) => cardKeys(table.state, done, _("Face down")));
  const deal = async (name) => {
    const card = waiting.readable ? undefined : await askCard(_("Which card is it?"));
    if (waiting.readable || card) queue.addFirst("strays", { ...fate(name), card });
  };
  const typeMissing = async () => {
    const card = await askCard(_("The first card that the screen lacks"));
    if (card) queue.add("cards", { card, ahead: true, again: true });
  };
  const impossible = ["card-exhausted", "card-removed"].includes(waiting.cause) && [
    waiting.cause === "card-exhausted" && button(_("The shoe was changed"), () => queue.addFirst("rulings", { ruling: "shoe-changed" })),
    button(_("Accept it"), () => approved(queue, _("Accept it"), "strays", fate("accept"))),
  ];
  const label = _("I typed these already");
  const count = state.strays.filter(({ typed_already }) => typed_already).length;
  // While taps wait, the screen cannot yet be held against the table.
  const typed = !stop && (count
    ? [button(label, () => queue.addFirst("strays", { ...fate("typed"), count })), button(_("The screen lacks a card"), typeMissing)]
    : ["late", "after-typing"].includes(waiting.cause) && button(label, () => approved(queue, label, "strays", fate("typed"))));
  const readable = stop ? _("The reader's card came before it") : _("Deal the reader's card");
  const dealing = (waiting.readable ? readable : _("Unread: type it")) + (more.length ? ` (1/${more.length + 1})` : "");
  const isSure = waiting.is_new && !stop && !(waiting.kept && state.next.actions.length > 0);
  return [
    count > 0 && typed,
    holeCardIsDue(state)
      ? !waiting.kept && button(_("It was the hole card that was read"), () => deal("hole")) // as it was turned
      : !standIsDue(state) && button(dealing, () => deal("deal"), isSure ? "go" : ""),
    !stop && !count && state.strays.some(({ kept }) => !kept) && button(_("Keep it as the next"), () => queue.addFirst("strays", fate("keep"))),
    !count && typed,
    impossible,
    !stop && button(_("Burn it"), () => approved(queue, _("Burn it"), "strays", fate("burn"))),
    !stop && button(_("No card came"), () => approved(queue, _("No card came"), "strays", fate("misread"))),
  ];
}
