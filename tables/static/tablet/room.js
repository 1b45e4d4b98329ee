// Making room on the felt. Words are never shrunk, since they are read at arm's length.
//
// A seat with too much to show gets more columns, out of the width of empty seats first. If that
// is not enough the pictures of chips go, and then long names are cut and the dealer's cards move
// aside. Next, what was paid earlier loses its names, and the hands that are not in turn shrink to
// their totals. Last of all they both go, so that every amount due stays in view.

const TIGHTER = ["tight", "tight flat", "tight flat brief", "tight flat brief totals", "tight flat brief amounts", "tight flat brief amounts due"];
const LAYOUTS = ["usual", ...TIGHTER.flatMap((each) => [each, `${each} left`, `${each} right`])];
const MOST_COLUMNS = 4;

const box = (element) => element.getBoundingClientRect();

export function makeRoom(felt, seats, dealer) {
  for (const layout of LAYOUTS) {
    felt.dataset.layout = layout;
    if (widen(felt, seats, dealer)) return;
  }
  felt.dataset.layout = `${TIGHTER.at(-1)} scrolling`;
}

// Adds columns to the seats that overflow. Returns whether every seat then fits.
function widen(felt, seats, dealer) {
  const columns = new Map(seats.filter((seat) => !seat.matches(".unplayed")).map((seat) => [seat, 1]));
  const empty = seats.filter((seat) => !columns.has(seat)).map((seat) => parseFloat(getComputedStyle(seat).minWidth));
  const width = felt.clientWidth - empty.reduce((a, b) => a + b, 0);
  const narrowest = parseFloat(getComputedStyle(felt).getPropertyValue("--narrowest"));
  for (const seat of seats) setColumns(seat, 1);
  for (let spare = Math.floor(width / narrowest) - columns.size; ; spare -= 1) {
    const [worst] = [...columns.keys()].sort((a, b) => excess(b, dealer) - excess(a, dealer));
    if (!worst || excess(worst, dealer) <= 0) return true;
    if (spare <= 0 || columns.get(worst) === MOST_COLUMNS) return false;
    columns.set(worst, columns.get(worst) + 1);
    setColumns(worst, columns.get(worst));
  }
}

function setColumns(seat, count) {
  seat.style.setProperty("--columns", count);
  seat.classList.toggle("wide", count > 1);
}

// Returns how far a seat reaches into the dealer's cards, or past the edge of the felt beside them.
function excess(seat, dealer) {
  const [own, dealers] = [box(seat), box(dealer)];
  const isAbove = own.left < dealers.right && own.right > dealers.left;
  return own.bottom - (isAbove ? dealers.top : dealers.bottom);
}
