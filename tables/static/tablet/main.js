// Starts the dealer's screen.

import { button, h } from "./dom.js";
import { follow } from "./follow.js";
import { Help } from "./help.js";
import { keepWordsOnKeys } from "./lettering.js";
import { pairAgain, pairing } from "./pairing.js";
import { Queue } from "./queue.js";
import { Screen } from "./screen.js";
import { seatCount } from "./spots.js";
import { Table } from "./table.js";
import { _, setLanguage } from "./text.js";

addEventListener("hashchange", () => location.reload());

// These exist only over TLS. Dealing needs none of them.
navigator.serviceWorker?.register("worker.js").catch(() => {});
navigator.storage?.persist?.().catch(() => {});
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

setLanguage();
keepWordsOnKeys();
const table = await Table.open(await pairing());
const queue = new Queue(table);
const help = new Help(table);
let screen = null;
let builtFor = null;

// Two tabs would each send the same queue. The newer one wins, and tells the older.
localStorage.setItem(`${table.name}.tab`, table.tab);
addEventListener("storage", (event) => {
  if (event.key !== `${table.name}.tab`) return;
  table.superseded = true;
  draw();
});

function notice(title, ...more) {
  if (builtFor === title) return;
  [screen, builtFor] = [null, title];
  document.body.replaceChildren(h("main.plain", h("h1", title), more));
}

function draw() {
  if (table.superseded) return notice(_("This table is open in another tab."), button(_("Use it here"), () => location.reload()));
  if (table.unpaired) return table.removeEventListener("change", draw), pairAgain();
  if (table.forbidden) return notice(_("This tablet may not deal at this table."), button(_("Pair again"), pairAgain));
  if (!table.state) return notice(table.connectionError ?? _("Waiting for the server…"));
  const { equipment, other_spots, dealer, rules } = table.state;
  setLanguage(dealer?.language);
  const layout = JSON.stringify([seatCount(table.state), equipment, other_spots, !rules, document.documentElement.lang]);
  if (layout !== builtFor) {
    builtFor = layout;
    screen = new Screen(table, queue, help);
    document.title = `${table.code} | Pitbook`;
    document.body.replaceChildren(...screen.elements);
  }
  screen.draw();
}

table.addEventListener("change", draw);
addEventListener("keydown", (event) => screen?.onKey(event));
draw();
follow(table, queue);
