// Changing the bets, with chips.

import { drawChip } from "./cards.js";
import { button, h } from "./dom.js";
import { askAmounts, sheet } from "./sheet.js";
import { address, seatCount, spotName, USUAL_SEATS } from "./spots.js";
import { _, money, sum, times } from "./text.js";

const MINIMUMS = [1, 2, 3, 4, 6, 8, 10, 15, 30, 40]; // the common bets, as multiples of the least

// Returns the common bets that would take more than one chip.
function commonBets({ limits, equipment }) {
  const isChip = (amount) => equipment.chips.some(({ value }) => Number(value) === Number(amount));
  const amounts = MINIMUMS.map((count) => times(limits.min_bet, count));
  return amounts.filter((amount) => Number(amount) <= Number(limits.max_bet) && !isChip(amount));
}

// Returns the bets, or undefined if the sheet was closed. `onChange` is called with each change.
export function editBets(state, bets, seat, { label, onChange = (_bets) => {} }) {
  const byAddress = new Map(bets.map((bet) => [address(bet), bet]));
  const placed = () => [...byAddress.values()].filter(({ amount }) => Number(amount) > 0).sort((a, b) => a.seat - b.seat);
  const amountOn = (seat, spot) => byAddress.get(address({ seat, spot }))?.amount;
  const cleared = new Map(); // the main bet of each seat that "Clear all" emptied
  const seats = seatCount(state, bets);
  const { min_bet, max_bet } = state.limits;
  const limits = _("Bets, {low} to {high}", { low: money(min_bet), high: money(max_bet) });
  let chosen = Math.min(seat ?? bets[0]?.seat ?? 1, seats);
  let spot;
  let stacking = false; // whether this bet has had a chip since it was chosen

  const drawSheet = (done) => {
    const spots = Array.from({ length: seats }, (_unused, index) => button("", () => choose(index + 1), "bet"));
    const others = state.other_spots.map((other) => button("", () => choose(chosen, other.spot), "bet.other"));
    const hint = h("p.hint");

    function choose(seat, other) {
      [chosen, spot, stacking] = [seat, other, false];
      // A side bet needs its main bet, so choosing one brings that back too.
      if (cleared.has(seat)) byAddress.set(address({ seat }), { seat, amount: cleared.get(seat) });
      changed();
    }
    function put(amount) {
      byAddress.set(address({ seat: chosen, spot }), { seat: chosen, spot, amount });
      // Nothing stays on a seat that has lost its main bet.
      for (const bet of amount || spot ? [] : placed()) if (bet.seat === chosen) byAddress.delete(address(bet));
      stacking = Boolean(amount);
      changed();
    }
    function clearAll() {
      for (const bet of placed()) if (!bet.spot) cleared.set(bet.seat, bet.amount);
      byAddress.clear();
      [spot, stacking] = [undefined, false];
      onChange([]);
      draw();
    }
    function changed() {
      cleared.delete(chosen);
      onChange(placed());
      draw();
    }
    async function typeIt() {
      const typed = await askAmounts(_("Seat {seat}", { seat: chosen }), [_("Bet")]);
      if (typed) put(typed[0]);
    }

    function show(key, pressed, name, amount, note) {
      key.ariaPressed = String(pressed);
      key.replaceChildren(h("small", { dir: "auto" }, name), h("b", amount ? ` ${money(amount)}` : " -"), note ? h("small", note) : "");
    }
    function draw() {
      spots.forEach((key, index) => {
        const seat = index + 1;
        const more = placed().filter((bet) => bet.seat === seat && bet.spot).length;
        const note = cleared.has(seat) ? h("s", money(cleared.get(seat))) : more && `+${more}`;
        show(key, chosen === seat, _("Seat {seat}", { seat }), amountOn(seat), note);
      });
      state.other_spots.forEach((other, index) => {
        const limits = _("{low} to {high}", { low: money(other.min_bet), high: money(other.max_bet) });
        show(others[index], spot === other.spot, spotName(other.spot), amountOn(chosen, other.spot), limits);
      });
      hint.textContent = cleared.size
        ? _("Tap a seat to put its bet back.")
        : _("The first chip replaces the bet, and the next ones add to it.");
    }

    const chips = [...state.equipment.chips].reverse().map(({ value }) => {
      const click = () => put(stacking ? sum(amountOn(chosen, spot), value) : value);
      return h("button.chip-key", { click }, drawChip(value, state.equipment.chips));
    });
    draw();
    spots[chosen - 1].autofocus = true;
    return [
      h(`.spots.${seats > USUAL_SEATS ? "many" : ""}`, { dir: "ltr", "--half": Math.ceil(seats / 2) }, spots),
      others.length > 0 && h(".spots.others", others),
      hint,
      h(".chips", { dir: "ltr" }, chips),
      h(".spots", { dir: "ltr" }, commonBets(state).map((amount) => button(money(amount), () => put(amount), "amount"))),
      h(
        ".choices",
        button(others.length ? _("Clear the bet") : _("Clear the seat"), () => put(null)),
        button(_("Type an amount"), typeIt),
        button(_("Clear all"), clearAll),
        button(label, () => placed().length && done(placed()), "go"),
      ),
    ];
  };
  return sheet(limits, drawSheet, Math.max(seats, state.other_spots.length) > USUAL_SEATS ? "wide" : "");
}
