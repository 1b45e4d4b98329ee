// A counted table has no cards to show. Each seat is a key that enters a buy-in there.

import { button, h, redraw } from "./dom.js";
import { nameOn } from "./patrons.js";
import { seatCount } from "./spots.js";
import { _ } from "./text.js";
import { buyIn } from "./tray.js";

export class SeatKeys {
  /** @param {import("./table.js").Table} table @param {import("./queue.js").Queue} queue */
  constructor(table, queue) {
    this.table = table;
    this.queue = queue;
    this.element = h(".seat-keys");
  }

  draw() {
    const { table, queue } = this;
    const names = Array.from({ length: seatCount(table.state) }, (_unused, index) => nameOn(table, { seat: index + 1 }));
    redraw(this.element, names, () =>
      names.map((who, index) => {
        const seat = index + 1;
        return button([_("Seat {seat}", { seat }), who && h("small", h("bdi", who))], () => buyIn(table, queue, "cash", seat));
      }),
    );
  }
}
