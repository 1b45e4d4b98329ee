// "Deal a card": a shoe of the tablet's own, for a training table or the demo.

import { FACE_DOWN } from "../blackjack/cards.js";
import { SUITS } from "./cards.js";

export const hasDeck = ({ equipment }) => equipment.training || "demo" in document.body.dataset;

// Returns one of the cards that are left. With any card at all, the server would in time refuse one.
export function drawFromDeck(table) {
  const { face_down, ranks } = table.state.next;
  if (face_down) return FACE_DOWN;
  const { dealt, decks } = table.isAssisted ? table.forecast.shoe : { dealt: 0, decks: 1 };
  table.drawn.splice(dealt); // a new shoe, or an undo, has put these back
  const faces = ranks.flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit));
  const copiesLeft = (face) => Math.max(0, decks - table.drawn.filter((each) => each === face).length);
  const left = faces.flatMap((face) => Array(copiesLeft(face)).fill(face));
  const cards = left.length ? left : faces;
  table.drawn.push(cards[Math.floor(Math.random() * cards.length)]);
  return table.drawn.at(-1);
}
