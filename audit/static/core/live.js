// Keeps one part of a page up to date, and greys it while the server does not answer.

const EVERY = 3000;
const live = document.getElementById("live");
let shown = null; // as the server sent it, since the page marks its tables up afterwards

async function fresh() {
  const response = await fetch(location.pathname + location.search, { signal: AbortSignal.timeout(5000) });
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  const part = await fresh().catch(() => null);
  live.style.opacity = part ? "" : ".4";
  if (!part || part.innerHTML === shown) continue;
  shown = part.innerHTML;
  live.replaceChildren(...part.childNodes);
}
