// The keys. They never move, and which are live comes straight from the server's `next`.

import { actionNames, FACE_DOWN, rankName, RANKS, SUITS } from "./cards.js";
import { h, onPress } from "./dom.js";
import { mayNeedSuits } from "./spots.js";
import { suitTap, tapFor } from "./taps.js";
import { _ } from "./text.js";

const ACTIONS = ["stand", "double", "split", "surrender", "close-insurance", "no-blackjack"];
const pick = (items) => items[Math.floor(Math.random() * items.length)];

export class Keypad {
  keys = new Map();
  rank = null; // tapped, and waiting for its suit

  constructor(table, queue, { deal }) {
    Object.assign(this, { table, queue });
    const takesSuits = table.state.equipment.cards_from === "suits";
    const hasSuits = takesSuits || table.state.other_spots.some(mayNeedSuits);
    // With no server to ask for a suit later, it has to be taken with the card.
    const waitsForSuit = () => takesSuits || (table.lagging && table.bets?.some(mayNeedSuits));
    const ranks = RANKS.map((rank) =>
      this.#key(rank, rankName(rank), "rank", ({ next }) => next.ranks.includes(rank), () => {
        this.#finishCard("");
        this.rank = rank;
        if (waitsForSuit()) this.draw();
        else this.#finishCard("");
      }),
    );
    const faceDown = ({ next }) => next.face_down;
    ranks.push(this.#key(FACE_DOWN, _("Face down"), "back", faceDown, () => this.play(FACE_DOWN)));
    const suits = Object.entries(hasSuits ? SUITS : {}).map(([suit, sign]) =>
      this.#key(suit, sign, `rank.suit-${suit}`, () => this.wantsSuit, () => this.#suit(suit)),
    );
    const actions = ACTIONS.map((name) =>
      this.#key(name, actionNames()[name], name, ({ next }) => next.actions.includes(name), () => this.play(name)),
    );
    const mayUndo = ({ round }) => this.rank !== null || Boolean(round && (round.step || round.status === "open"));
    actions.push(
      this.#key("undo", _("Undo"), "undo", mayUndo, () => this.#undo()),
      this.#key("deal", _("Deal"), "deal.go", ({ next }) => next.expects === "bets", () => {
        this.#finishCard("");
        deal();
      }),
    );
    this.element = h(
      ".keypad",
      { role: "group", "aria-label": _("Keys"), dir: "ltr" },
      h(".ranks", ranks),
      hasSuits && h(".suits", suits),
      h(".actions", actions),
    );
    const hasCard = ({ next }) => next.ranks.length > 0 && next.expects !== "peek";
    this.demoKey = this.#key("demo", _("Deal a card"), "demo", hasCard, () => this.#dealAnyCard());
  }

  #key(name, label, style, isLive, action) {
    const element = onPress(h(`button.key.${style}`, { "data-key": name }, label), action);
    this.keys.set(name, { element, isLive, action });
    return element;
  }

  press(name) {
    const key = this.keys.get(name);
    if (key && key.element.ariaDisabled !== "true") key.action();
  }

  play(entry) {
    this.#finishCard("");
    const { route, body } = tapFor(entry);
    this.queue.add(route, body);
  }

  get wantsSuit() {
    return this.rank !== null || (!this.table.behind && this.table.state.next.suit !== null);
  }

  #suit(suit) {
    if (this.rank) this.#finishCard(suit);
    else this.queue.add("actions", suitTap(this.table.state.next.suit, suit));
  }

  // A rank whose suit never came is still a card.
  #finishCard(suit) {
    const { rank } = this;
    this.rank = null;
    if (rank) this.queue.add("cards", { card: rank + suit });
  }

  #undo() {
    if (this.rank === null) return this.queue.add("undo");
    this.rank = null;
    this.draw();
  }

  #dealAnyCard() {
    const { next } = this.table.state;
    if (this.table.behind) return; // only the server knows what may come next
    this.play(next.face_down ? FACE_DOWN : pick(next.ranks) + pick(Object.keys(SUITS)));
  }

  draw() {
    const { state, behind, lagging } = this.table;
    for (const [name, { element, isLive }] of this.keys) {
      const legal = isLive(state);
      const blind = name in SUITS ? false : behind || this.rank !== null;
      element.ariaDisabled = String(!legal && !blind);
      // It looks live only once the wait is long enough to see, or every tap would flicker.
      element.classList.toggle("dim", !legal && !(blind && lagging));
      element.classList.toggle("chosen", name === this.rank);
    }
  }
}
