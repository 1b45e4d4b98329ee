// Changing the bets, with chips.

import { drawChip } from "./cards.js";
import { button, h } from "./dom.js";
import { askAmounts, sheet } from "./sheet.js";
import { _, money, sum } from "./text.js";

// Gives the bets, and whether to deal them now. `onChange` hears of them on the way.
export function editBets(state, bets, seat, { label, onChange = () => {} }) {
  const amounts = new Map(bets.map((bet) => [bet.seat, bet.amount]));
  const placed = () =>
    [...amounts].filter(([, amount]) => Number(amount) > 0).sort().map(([seat, amount]) => ({ seat, amount }));
  const { min_bet, max_bet, seats } = state.limits;
  const limits = _("Bets, {low} to {high}", { low: money(min_bet), high: money(max_bet) });
  let chosen = seat ?? bets[0]?.seat ?? 1;

  return sheet(limits, (done) => {
    const spots = Array.from({ length: seats }, (_unused, index) =>
      button("", () => ((chosen = index + 1), draw()), "bet"),
    );
    function draw() {
      spots.forEach((spot, index) => {
        const amount = amounts.get(index + 1);
        spot.ariaPressed = String(chosen === index + 1);
        spot.replaceChildren(h("small", _("Seat {seat}", { seat: index + 1 })), h("b", amount ? ` ${money(amount)}` : " -"));
      });
    }
    function put(amount) {
      if (amount) amounts.set(chosen, amount);
      else amounts.delete(chosen);
      onChange(placed());
      draw();
    }
    const chips = [...state.equipment.chips].reverse().map(({ value }) =>
      h("button.chip-key", { click: () => put(sum(amounts.get(chosen) ?? "0", value)) }, drawChip(value, state.equipment.chips)),
    );
    const typeIt = async () => {
      const typed = await askAmounts(_("Seat {seat}", { seat: chosen }), [_("Bet")]);
      if (typed) put(typed[0]);
    };
    draw();
    spots[chosen - 1].autofocus = true;
    return [
      h(".spots", { dir: "ltr" }, spots),
      h(".chips", { dir: "ltr" }, chips),
      h(
        ".choices",
        button(_("Clear the seat"), () => put(null)),
        button(_("Type an amount"), typeIt),
        button(label, () => placed().length && done(placed()), "go"),
      ),
    ];
  });
}
