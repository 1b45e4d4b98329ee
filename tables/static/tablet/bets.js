// Changing the bets, with chips.

import { drawChip } from "./cards.js";
import { button, h } from "./dom.js";
import { askAmounts, sheet } from "./sheet.js";
import { address, seatCount, spotNames } from "./spots.js";
import { _, money, sum } from "./text.js";

// Gives the bets, and whether to deal them now. `onChange` hears of them on the way.
export function editBets(state, bets, seat, { label, onChange = () => {} }) {
  const byAddress = new Map(bets.map((bet) => [address(bet), bet]));
  const placed = () => [...byAddress.values()].filter(({ amount }) => Number(amount) > 0).sort((a, b) => a.seat - b.seat);
  const amountOn = (seat, spot) => byAddress.get(address({ seat, spot }))?.amount;
  const { min_bet, max_bet } = state.limits;
  const limits = _("Bets, {low} to {high}", { low: money(min_bet), high: money(max_bet) });
  let chosen = Math.min(seat ?? bets[0]?.seat ?? 1, seatCount(state, bets));
  let spot;

  return sheet(limits, (done) => {
    const spots = Array.from({ length: seatCount(state, bets) }, (_unused, index) =>
      button("", () => (([chosen, spot] = [index + 1]), draw()), "bet"),
    );
    const others = state.other_spots.map((other) => button("", () => ((spot = other.spot), draw()), "bet.other"));
    function show(key, pressed, name, amount, note) {
      key.ariaPressed = String(pressed);
      key.replaceChildren(h("small", name), h("b", amount ? ` ${money(amount)}` : " -"), note ? h("small", note) : "");
    }
    function draw() {
      spots.forEach((key, index) => {
        const seat = index + 1;
        const more = placed().filter((bet) => bet.seat === seat && bet.spot).length;
        show(key, chosen === seat, _("Seat {seat}", { seat }), amountOn(seat), more && `+${more}`);
      });
      state.other_spots.forEach((other, index) => {
        const limits = _("{low} to {high}", { low: money(other.min_bet), high: money(other.max_bet) });
        show(others[index], spot === other.spot, spotNames()[other.spot], amountOn(chosen, other.spot), limits);
      });
    }
    function put(amount) {
      byAddress.set(address({ seat: chosen, spot }), { seat: chosen, spot, amount });
      // Nothing stays on a seat that has lost its main bet.
      for (const bet of amount || spot ? [] : placed()) if (bet.seat === chosen) byAddress.delete(address(bet));
      onChange(placed());
      draw();
    }
    const chips = [...state.equipment.chips].reverse().map(({ value }) =>
      h("button.chip-key", { click: () => put(sum(amountOn(chosen, spot) ?? "0", value)) }, drawChip(value, state.equipment.chips)),
    );
    const typeIt = async () => {
      const typed = await askAmounts(_("Seat {seat}", { seat: chosen }), [_("Bet")]);
      if (typed) put(typed[0]);
    };
    draw();
    spots[chosen - 1].autofocus = true;
    return [
      h(".spots", { dir: "ltr" }, spots),
      others.length > 0 && h(".spots", others),
      h(".chips", { dir: "ltr" }, chips),
      h(
        ".choices",
        button(others.length ? _("Clear the bet") : _("Clear the seat"), () => put(null)),
        button(_("Type an amount"), typeIt),
        button(label, () => placed().length && done(placed()), "go"),
      ),
    ];
  });
}
