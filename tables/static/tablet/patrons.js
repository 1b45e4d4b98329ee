// Who is on each seat. It queues like any tap, and no card ever waits for it.

import { button, h } from "./dom.js";
import { askAmounts, field, form, sheet } from "./sheet.js";
import { isBehind, seatCount, spotName } from "./spots.js";
import { _ } from "./text.js";

const NEXT_TRACK = 250; // ms within which a stripe reader begins its next track
const PLAIN_CARD = /^[\w. -]*$/;

// The field for a patron's card, typed or swiped. The server reads the number from a swipe.
export function cardField() {
  const label = field(_("Card number"), { name: "patron", maxlength: 250, required: "", dir: "ltr", "data-takes-scans": "" });
  const input = label.querySelector("input");
  let waiting;
  // A reader may press Enter after each track. Once the sheet had closed, the next track's digits would be dealt as cards.
  input.addEventListener("keydown", (event) => {
    clearTimeout(waiting);
    if (event.key !== "Enter" || PLAIN_CARD.test(input.value)) return;
    event.preventDefault();
    waiting = setTimeout(() => input.isConnected && input.form.requestSubmit(), NEXT_TRACK);
  });
  return label;
}

// A swipe may have the patron's name in it, which the dealer is not shown.
const cardShown = (typed) => (typed && !PLAIN_CARD.test(typed) ? "…" : (typed ?? undefined));

export const placeOf = ({ seat, spot = "main" }) => `${seat}/${spot}`;

// As it will be once the taps that wait have gone in. Null is someone who was turned away.
export function seated({ state, taps }) {
  const places = new Map((state.seated ?? []).map((each) => [placeOf(each), each.patron]));
  for (const { body } of taps.filter(({ route }) => route === "seats")) {
    const from = placeOf({ seat: body.from_seat });
    const who = body.from_seat ? places.get(from) : body.guest ? _("Guest") : cardShown(body.patron);
    if (body.from_seat && !body.stays) places.delete(from);
    if (who === undefined) places.delete(placeOf(body));
    else places.set(placeOf(body), who);
  }
  return places;
}

// What a seat shows in place of its plain name, if anything.
export function nameOn(table, place) {
  const who = seated(table).get(placeOf(place));
  if (who === null) return _("Call the pit");
  if (!(placeOf(place) in table.unseated)) return who;
  return who ? `${who} · ${_("Call the pit")}` : "?";
}

export const wantsAttention = (table) => Object.keys(table.unseated).length > 0 || [...seated(table).values()].includes(null);

const placeName = ({ seat, spot }) => [_("Seat {seat}", { seat }), spot && spotName(spot)].filter(Boolean).join(", ");

export async function patrons(table, queue) {
  const seats = Array.from({ length: seatCount(table.state) }, (_unused, index) => index + 1);
  const spots = [undefined, ...table.state.other_spots.filter(isBehind).map(({ spot }) => spot)];
  const label = (place) => [placeName(place), nameOn(table, place)].filter(Boolean).join(": ");
  const row = (done, spot) => h(".choices.even", seats.map((seat) => button(label({ seat, spot }), () => done({ seat, spot }))));
  const place = await sheet(_("Patrons"), (done) => spots.map((spot) => row(done, spot)), "wide");
  if (!place) return;
  const body = await whoIsOn(table, place);
  delete table.unseated[placeOf(place)];
  if (body) queue.add("seats", { ...place, ...body });
  else table.changed();
}

function whoIsOn(table, place) {
  const places = seated(table);
  const others = [...places].filter(([at, who]) => who && at !== placeOf(place) && at.endsWith("/main"));
  return sheet(placeName(place), (done) => {
    const card = cardField();
    const guest = async () => done(await describeGuest());
    const withChips = async () => {
      const [chips] = (await askAmounts(_("Chips taken away"), [_("Amount")])) ?? [];
      done(chips && { patron: null, chips });
    };
    const leaving = places.has(placeOf(place)) && [button(_("They left"), () => done({ patron: null })), button(_("Chips taken away"), withChips)];
    const moves = others.map(([at, who]) => [
      button(_("{card} moves here", { card: who }), () => done({ from_seat: parseInt(at) })),
      button(_("{card} plays here too", { card: who }), () => done({ from_seat: parseInt(at), stays: true })),
    ]);
    return [
      placeOf(place) in table.unseated && h("p.trouble", table.unseated[placeOf(place)]),
      form([card], _("OK"), ({ patron }) => done(patron.trim() && { patron }), { more: [button(_("Guest"), guest), leaving] }),
      h(".choices.even", moves),
    ];
  });
}

function describeGuest() {
  const described = field(_("Description"), { name: "guest", maxlength: 200, required: "" });
  return sheet(_("Guest"), (done) => form([described], _("OK"), ({ guest }) => done(guest.trim() && { guest })));
}
