// Keeps the pit screen live, without disturbing a call that is being answered.

const EVERY = 2000;
const tiles = document.getElementById("tiles");
const stale = document.getElementById("stale");
const NO_CONTACT = stale.textContent;

// The token in a form differs on every load, and says nothing about the table.
const contents = (tile) => tile.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

// Replaces the tiles that have changed. Returns the server's own error message, if there is one.
async function refresh() {
  const response = await fetch(location.pathname + location.search, { signal: AbortSignal.timeout(5000) });
  // The server's own page says best that a session has ended, or that a role has been taken away.
  if (response.redirected || response.status === 403) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return (page.querySelector("h1") ?? page.body).textContent.trim() || `HTTP ${response.status}`;
  for (const old of tiles.querySelectorAll(".tile")) if (!page.getElementById(old.id)) old.remove();
  [...page.getElementById("tiles").querySelectorAll(".tile")].forEach((fresh, index) => {
    const old = document.getElementById(fresh.id);
    const sameCall = old?.dataset.call && old.dataset.call === fresh.getAttribute("data-call");
    const tile = old && (sameCall || contents(old) === contents(fresh)) ? old : fresh;
    if (tile !== old) old?.remove();
    if (tiles.children[index] !== tile && !tile.contains(document.activeElement)) {
      tiles.insertBefore(tile, tiles.children[index]);
    }
  });
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  const error = await refresh().catch(() => NO_CONTACT);
  stale.hidden = !error;
  if (error && error !== stale.textContent) stale.textContent = error;
}
