// Taking over what a tablet had kept at the plain address.
//
// Anyone on the network could have changed the page there, so taps from it undo this tablet's
// pairing. They reach the server only once an admin has given out a new code.

import { updateAll } from "../tablet/store.js";

const TIMEOUT = 5000; // ms
const [PAIRING, ARRIVED] = ["pitbook.pairing", "pitbook.arrived"];
const origins = document.getElementById("arriving").dataset.from.split(" ");
const showStuck = () => (document.getElementById("stuck").hidden = false);

// Returns the changes to make, or null if they would replace taps that are waiting here.
function changes(here, arriving) {
  const records = [...arriving].filter(([name]) => name.startsWith("pitbook.table."));
  const queues = records.filter(([name, record]) => record?.taps?.length && !name.includes(".page."));
  const stamp = JSON.stringify(queues.map(([name, { taps }]) => [name, taps[0].key, taps.at(-1).key]));
  if (queues.length && here.get(ARRIVED) === stamp) return []; // the old page never heard that they arrived
  if (queues.some(([name]) => here.get(name)?.taps?.length)) return null;
  const news = records.filter(([name]) => !here.has(name));
  return queues.length ? [...news, ...queues, [PAIRING, null], [ARRIVED, stamp]] : news;
}

addEventListener("message", async ({ origin, source, data }) => {
  if (source !== opener || !origins.includes(origin)) return;
  if (!(await updateAll((here) => changes(here, data)).catch(() => null))) return showStuck();
  opener.postMessage("kept", origin);
  location.replace("../#moved");
});
opener?.postMessage("ready", "*");
setTimeout(showStuck, TIMEOUT);
