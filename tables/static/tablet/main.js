// Starts the dealer's screen.

import { newKey } from "./api.js";
import { button, h } from "./dom.js";
import { follow } from "./follow.js";
import { keepWordsOnKeys } from "./lettering.js";
import { pairing, unpair } from "./pairing.js";
import { Queue } from "./queue.js";
import { Screen } from "./screen.js";
import { Table } from "./table.js";
import { _, speak } from "./text.js";

const plain = (...content) => document.body.replaceChildren(h("main.plain", content));

addEventListener("hashchange", () => location.reload());

// These exist only over TLS. Dealing needs neither.
navigator.serviceWorker?.register("worker.js").catch(() => {});
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

speak();
keepWordsOnKeys();
const table = new Table(await pairing());
const queue = new Queue(table);
let screen = null;
let builtFor = null;

// Two tabs would each send the same queue, and save over each other's taps. The newer one wins.
localStorage.setItem(`${table.name}.tab`, newKey());
addEventListener("storage", (event) => {
  if (event.key !== `${table.name}.tab`) return;
  [table.retired, screen] = [true, null];
  plain(h("h1", _("This table is open in another tab.")), button(_("Use it here"), () => location.reload()));
});

function draw() {
  if (table.unpaired) return unpair(), location.reload();
  if (!table.state) return plain(h("h1", _("Waiting for the server…")));
  const { limits, other_spots, dealer } = table.state;
  speak(dealer?.language);
  const equipment = JSON.stringify([limits.seats, table.state.equipment, other_spots, document.documentElement.lang]);
  if (equipment !== builtFor) {
    builtFor = equipment;
    screen = new Screen(table, queue);
    document.title = `${table.code} | Pitbook`;
    document.body.replaceChildren(...screen.elements);
  }
  screen.draw();
}

table.addEventListener("change", draw);
addEventListener("keydown", (event) => screen?.onKey(event));
draw();
follow(table, queue);
