// A reader's cards that wait: why they do, and the keys that say what became of them.

import { FACE_DOWN } from "./cards.js";
import { button } from "./dom.js";
import { approved } from "./menu.js";
import { cardKeys, sheet } from "./sheet.js";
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

// A kept card that can be dealt unasked, since a card must come. At a decision it may be a hit or
// not, which the dealer has to say.
export function cardToDeal(state) {
  const [stray] = state.strays;
  const wanted = ["card", "burn"].includes(state.next.expects) && !holeCardIsDue(state);
  return wanted && stray?.kept && stray.readable ? stray : null;
}

export function whyItWaits(state) {
  const [stray] = state.strays;
  if (!stray) return null;
  if (stray.typed_already) return _("It came late, and matches what you typed.");
  if (standIsDue(state)) return _("Keep it as the next, and then tap Stand and the hole card.");
  if (holeCardIsDue(state) && state.next.expects !== "peek") return _("Tap the hole card first. The reader's card waits for it.");
  if (stray.kept) return _("The reader's card is waiting.");
  const causes = {
    unreadable: _("It could not be read."),
    "card-exhausted": _("The shoe cannot hold another like it."),
    "table-held": _("It came while another was waiting."),
    "hole-card-first": _("It came before the hole card was turned."),
    late: _("It came late."),
  };
  return causes[stray.cause] ?? _("None was wanted.");
}

export function fates(table, queue) {
  const { state } = table;
  const [stray, ...more] = state.strays;
  const fate = (name) => ({ fate: name, stray: stray.id });
  const deal = async (name) => {
    const card = stray.readable
      ? undefined
      : await sheet(_("Which card is it?"), (done) => cardKeys(table.state, done, _("Face down")));
    if (stray.readable || card) queue.addFirst("strays", { ...fate(name), card });
  };
  const impossible = stray.cause === "card-exhausted" && [
    button(_("The shoe was changed"), () => queue.addFirst("rulings", { ruling: "shoe-changed" })),
    button(_("Accept it"), () => approved(queue, _("Accept it"), "strays", fate("accept"))),
  ];
  const waiting = more.length ? ` (1/${more.length + 1})` : "";
  const label = _("I typed these already");
  const typed = stray.typed_already
    ? button(label, () => queue.addFirst("strays", fate("typed")), "go")
    : stray.cause === "late" && button(label, () => approved(queue, label, "strays", fate("typed")));
  const dealing = (stray.readable ? _("Deal the reader's card") : _("Unread: type it")) + waiting;
  return [
    typed,
    holeCardIsDue(state)
      ? !stray.kept && button(_("It was the hole card that was read"), () => deal("hole")) // as it was turned
      : !standIsDue(state) && button(dealing, () => deal("deal"), stray.typed_already ? "" : "go"),
    state.strays.some(({ kept }) => !kept) && button(_("Keep it as the next"), () => queue.addFirst("strays", fate("keep"))),
    impossible,
    button(_("Burn it"), () => approved(queue, _("Burn it"), "strays", fate("burn"))),
    button(_("No card came"), () => approved(queue, _("No card came"), "strays", fate("misread"))),
  ];
}
