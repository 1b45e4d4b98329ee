// The places on a seat where chips may be put.

/** @typedef {{seat: number, amount: bigint, spot: string}} Bet */

export const MAIN = "main";
export const BEHIND = ["behind-1", "behind-2"];
export const TIP = "tip";
export const BETTORS = [MAIN, ...BEHIND];
export const RIDING = [...BETTORS, TIP]; // these win or lose with the hand
/** Each side bet's spot, and the game that it belongs to. @type {Record<string, string>} */
export const SIDES = { pairs: "pairs", poker: "poker", "over-13": "over-under", "under-13": "over-under" };
export const SPOTS = [...RIDING, ...Object.keys(SIDES)];

/** @type {(bets: Bet[]) => Bet[]} */
export const inOrder = (bets) => [...bets].sort((a, b) => a.seat - b.seat || SPOTS.indexOf(a.spot) - SPOTS.indexOf(b.spot));

/** @type {(spot: string) => string} */
export const kindOf = (spot) => (BEHIND.includes(spot) ? "behind" : spot);

/** @type {(seat: number, spot?: string) => string} */
export const formatAddress = (seat, spot = MAIN) => (spot === MAIN ? String(seat) : `${seat}/${spot}`);
