// What the tablet keeps through a reload, a killed browser or a flat battery.
//
// localStorage will not do, since a browser writes it to disk seconds later, or not at all.

let connection = null;

function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("pitbook", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

// Runs `work` in one transaction, and returns its outcome once that is on disk.
async function transact(work) {
  try {
    const database = await (connection ??= connect());
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction("kept", "readwrite", { durability: "strict" });
      let outcome;
      work(transaction.objectStore("kept"), (value) => (outcome = value));
      transaction.oncomplete = () => resolve(outcome);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    connection = null; // a browser may close it at any time, and then a new one can work
    throw error;
  }
}

// Replaces what is kept under a name by `change(old)`, and returns that.
export const update = (name, change) =>
  transact((store, give) => (store.get(name).onsuccess = ({ target }) => store.put(give(change(target.result)), name)));

function readAll(store, prefix, then) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const names = store.getAllKeys(range);
  store.getAll(range).onsuccess = ({ target }) => then(new Map(names.result.map((name, index) => [name, target.result[index]])));
}

// Returns a Map of all that is kept under names with this prefix.
export const allNamed = (prefix) => transact((store, give) => readAll(store, prefix, give));
export const allUnder = async (prefix) => [...(await allNamed(prefix)).values()];

// Stores the pairs of name and value that `change(all)` returns, in one transaction, and returns them.
export const updateAll = (change) =>
  transact((store, give) => readAll(store, "", (all) => give(change(all))?.forEach(([name, value]) => store.put(value, name))));

export const forget = (name) => transact((store) => store.delete(name));

// Reads a name for the first time, taking over what the first release left in localStorage. That may
// come back after a crash, so it counts only where nothing has been kept here yet.
export async function load(name, change = (kept) => kept) {
  const left = JSON.parse(localStorage.getItem(name));
  try {
    const value = await update(name, (kept) => change(kept === undefined ? left : kept));
    localStorage.removeItem(name);
    return value;
  } catch {
    return change(left); // a tablet that cannot save can still deal
  }
}

// A page that is reloaded or closed loses the writes that it has under way. Only localStorage takes
// one at that moment, and the next page picks it up from there.
export function stashUnsaved(name, value) {
  if (value) localStorage.setItem(`${name}.left`, JSON.stringify(value));
  else localStorage.removeItem(`${name}.left`);
}

export const readUnsaved = (name) => JSON.parse(localStorage.getItem(`${name}.left`));
