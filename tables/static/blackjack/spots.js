// The places on a seat where chips may be put.

/** @typedef {{seat: number, amount: bigint, spot: string}} Bet */

export const MAIN = "main";
export const BEHIND = ["behind-1", "behind-2"];
export const TIP = "tip";
export const BETTORS = [MAIN, ...BEHIND];
export const RIDING = [...BETTORS, TIP]; // these win or lose with the hand
export const SPOTS = [...RIDING, "pairs", "poker", "over-13", "under-13"]; // any other is a house's own

/** @type {(spot: string) => number} */
const placeOf = (spot) => (SPOTS.includes(spot) ? SPOTS.indexOf(spot) : SPOTS.length);

/** @type {(bets: Bet[]) => Bet[]} */
export const inOrder = (bets) => [...bets].sort((a, b) => a.seat - b.seat || placeOf(a.spot) - placeOf(b.spot) || byName(a.spot, b.spot));

/** Orders names as the server does, whatever the language. @type {(a: string, b: string) => number} */
export const byName = (a, b) => Number(a > b) - Number(a < b);

/** @type {(spot: string) => boolean} */
export const isSide = (spot) => !RIDING.includes(spot);

/** @type {(spot: string) => string} */
export const kindOf = (spot) => (BEHIND.includes(spot) ? "behind" : SPOTS.includes(spot) ? spot : "side-bet");

/** @type {(seat: number, spot?: string) => string} */
export const formatAddress = (seat, spot = MAIN) => (spot === MAIN ? String(seat) : `${seat}/${spot}`);
