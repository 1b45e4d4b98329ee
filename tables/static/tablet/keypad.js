// The keys. They never move, and which are live comes straight from the state's `next`.

import { FACE_DOWN, RANKS } from "../blackjack/cards.js";
import { MAIN } from "../blackjack/spots.js";
import { actionNames, rankName, SUITS } from "./cards.js";
import { drawFromDeck, hasDeck } from "./deck.js";
import { h, redraw } from "./dom.js";
import { onPress } from "./press.js";
import { suitTap, tapFor } from "./taps.js";
import { _ } from "./text.js";

const ACTIONS = ["stand", "double", "split", "surrender", "close-insurance", "no-blackjack"];

export class Keypad {
  keys = new Map();

  /** @param {import("./table.js").Table} table @param {import("./queue.js").Queue} queue */
  constructor(table, queue, { deal }) {
    this.table = table;
    this.queue = queue;
    // The state that is drawn first after an upgrade was kept by the release before.
    const { cards_from, implied_stands, removed_ranks = [], suited_spots = [] } = table.state.equipment;
    const takesSuits = cards_from === "suits";
    const hasSuits = takesSuits || suited_spots.length > 0;
    // With nothing to ask for a suit later, it has to be taken with the card.
    const waitsForSuit = () => takesSuits || (table.lagging && table.bets?.some(({ spot }) => suited_spots.includes(spot ?? MAIN)));
    const rankKey = (rank) =>
      this.#key(rank, rankName(rank), "rank", ({ next }) => next.ranks.includes(rank), () =>
        waitsForSuit() ? queue.addRank(rank) : this.play(rank),
      );
    // A rank that the decks lack leaves a gap, so that the others are where they are at any table.
    const ranks = RANKS.map((rank) => (removed_ranks.includes(rank) ? h("span") : rankKey(rank)));
    const faceDown = ({ next }) => next.face_down;
    ranks.push(this.#key(FACE_DOWN, _("Face down"), "back", faceDown, () => this.play(FACE_DOWN)));
    const suits = Object.entries(hasSuits ? SUITS : {}).map(([suit, sign]) =>
      this.#key(suit, sign, `rank.suit-${suit}`, () => this.wantsSuit, () => this.#suit(suit)),
    );
    const actions = (implied_stands ? ["hit", ...ACTIONS] : ACTIONS).map((name) =>
      this.#key(name, actionNames()[name], name, ({ next }) => next.actions.includes(name), () => this.play(name)),
    );
    const mayUndo = ({ round }) => Boolean(round && (round.step || round.status === "open"));
    actions.push(
      this.#key("undo", _("Undo"), "undo", mayUndo, () => this.#undo()),
      this.#key("deal", _("Deal"), "deal.go", ({ next }) => next.expects === "bets", deal),
    );
    this.element = h(
      ".keypad",
      { role: "group", "aria-label": _("Keys"), dir: "ltr" },
      h(".ranks", ranks),
      hasSuits && h(".suits", suits),
      h(`.actions.${implied_stands ? "with-hit" : ""}`, actions),
    );
    const hasCard = ({ next }) => next.ranks.length > 0 && next.expects !== "peek";
    this.deckKey = hasDeck(table.state) && this.#key("demo", _("Deal a card"), "demo", hasCard, () => this.#dealAnyCard());
  }

  #key(name, label, style, isLive, action) {
    const repeats = [...RANKS, ...Object.keys(SUITS), "demo"].includes(name);
    const element = onPress(h(`button.key.${style}`, { "data-key": name }, label), action, { repeats });
    this.keys.set(name, { element, isLive, action });
    return element;
  }

  press(name) {
    const key = this.keys.get(name);
    if (key && key.element.ariaDisabled !== "true") key.action();
  }

  play(entry) {
    const { route, body } = tapFor(entry);
    this.queue.add(route, body);
  }

  get wantsSuit() {
    return this.table.rank !== null || (!this.table.behind && this.table.state.next.suit !== null);
  }

  #suit(suit) {
    if (this.table.rank) this.queue.giveSuit(suit);
    else this.queue.add("actions", suitTap(this.table.state.next.suit, suit));
  }

  #undo() {
    const { rank, behind, state } = this.table;
    if (rank) return this.queue.dropLast();
    // Once Deal itself has been undone, the next thing to take back is in the round before.
    const goesBack = !behind && state.previous_round && state.round.status === "void";
    this.queue.add("undo", goesBack ? { round: state.previous_round.id } : {});
  }

  #dealAnyCard() {
    if (!this.table.behind) this.play(drawFromDeck(this.table)); // or nobody knows what may come next
  }

  // Renames the keys of the decisions that are free now, or are a rescue.
  #nameDecisions({ free = [], rescue = false }) {
    const special = {
      double: free.includes("double") && _("Free double"),
      split: free.includes("split") && _("Free split"),
      surrender: rescue && _("Rescue"),
    };
    for (const [name, label] of Object.entries(special)) {
      const { element } = this.keys.get(name);
      element.classList.toggle("free", free.includes(name));
      redraw(element, label, () => label || actionNames()[name]);
    }
  }

  draw() {
    const { state, behind, lagging, rank, taps } = this.table;
    this.#nameDecisions(lagging ? {} : state.next);
    // Even with no server to judge, a round cannot begin twice.
    const justDealt = behind && taps.at(-1)?.route === "rounds";
    for (const [name, { element, isLive }] of this.keys) {
      const ruledOut = name === "deal" && justDealt;
      const legal = !ruledOut && isLive(state);
      const blind = !ruledOut && !(name in SUITS) && (behind || rank !== null);
      element.ariaDisabled = String(!legal && !blind);
      // It looks live only once the wait is long enough to see, or every tap would flicker.
      element.classList.toggle("dim", !legal && !(blind && (lagging || (rank && name === "undo"))));
      element.classList.toggle("chosen", name === rank);
    }
  }
}
