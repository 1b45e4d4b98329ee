// Passing what a tablet has kept at the plain address to the TLS one. None of it crosses the
// network, the token stays behind, and nothing is forgotten here until it is on disk there.

// The query keeps out the copy that the dealer's screen may have left in the browser's cache.
// @ts-expect-error: TypeScript cannot follow a query.
import { allNamed, forget, readUnsaved } from "../tablet/store.js?leaving";

const PREFIX = "pitbook.table.";
const [move, waiting] = ["move", "waiting"].map((id) => document.getElementById(id));
const inLocalStorage = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));

async function gather() {
  const older = inLocalStorage().filter((name) => !/\.(tab|left)$/.test(name));
  const kept = new Map([...older.map((name) => [name, JSON.parse(localStorage.getItem(name))]), ...(await allNamed(PREFIX))]);
  for (const [name, record] of kept) {
    const left = readUnsaved(name);
    if (left && left.tab === record?.tab && left.saves > record.saves) kept.set(name, left);
  }
  return kept;
}

function countTaps(kept) {
  const tables = [...kept].filter(([name, record]) => record?.taps && !name.includes(".page."));
  const sizes = tables.flatMap(([name, { taps }]) => taps.map(({ page }) => (page ? kept.get(`${name}.page.${page}`).taps.length : 1)));
  return sizes.reduce((sum, size) => sum + size, 0);
}

let handedOver = new Map();

move.addEventListener("click", () => open(`${move.dataset.to}/table/move/`));
addEventListener("message", async ({ origin, source, data }) => {
  if (origin !== new URL(move.dataset.to).origin) return;
  if (data === "ready") return source.postMessage((handedOver = await gather()), { targetOrigin: origin });
  if (data !== "kept") return;
  await Promise.all([...handedOver.keys(), "pitbook.pairing"].map(forget));
  [...inLocalStorage(), "pitbook.pairing"].forEach((name) => localStorage.removeItem(name));
  waiting.hidden = document.getElementById("steps").hidden = true;
  document.getElementById("moved").hidden = false;
});

const count = countTaps(await gather());
[waiting.querySelector("b").textContent, waiting.hidden] = [count, !count];
