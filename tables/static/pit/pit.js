// Keeps the pit screen live, without disturbing a call that is being answered.

const EVERY = 2000;
const tiles = document.getElementById("tiles");

// The token in a form differs on every load, and says nothing about the table.
const contents = (tile) => tile.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

async function refresh() {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout(5000) });
  if (response.redirected) location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  [...page.getElementById("tiles").querySelectorAll(".tile")].forEach((fresh, index) => {
    const old = document.getElementById(fresh.id);
    const sameCall = old?.dataset.call && old.dataset.call === fresh.dataset.call;
    const tile = old && (sameCall || contents(old) === contents(fresh)) ? old : fresh;
    if (tile !== old) old?.remove();
    if (tiles.children[index] !== tile && !tile.contains(document.activeElement)) {
      tiles.insertBefore(tile, tiles.children[index]);
    }
  });
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  const stale = document.getElementById("stale");
  await refresh().then(() => (stale.hidden = true), () => (stale.hidden = false));
}
