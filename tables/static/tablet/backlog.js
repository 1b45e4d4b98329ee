// Keeping a night's taps on disk without writing them all again at every tap.
//
// Only the first and the last of the waiting taps ever change. So those between are written once,
// in pages, and the table's own record has `{ page }` in their place.

import { newKey } from "./api.js";
import { allUnder, forget, update } from "./store.js";

const PAGE = 100; // taps

export class Backlog {
  #pages = new Map(); // by their first taps
  #obsolete = []; // the ids of pages to delete, once the record that no longer names them is on disk

  constructor(name) {
    this.prefix = `${name}.page.`;
  }

  // Returns the taps of a record that was read from disk, with each page replaced by its taps.
  async unpacked(packed) {
    const wanted = new Set(packed.map(({ page }) => page).filter(Boolean));
    // With no page to read, a disk that fails is no reason not to deal.
    const pages = await allUnder(this.prefix).catch((error) => (wanted.size ? Promise.reject(error) : []));
    for (const page of pages) {
      if (wanted.has(page.id)) this.#pages.set(page.taps[0], { ...page, isOnDisk: true });
      else this.#obsolete.push(page.id);
    }
    return packed.flatMap((each) => (each.page ? pages.find(({ id }) => id === each.page).taps : each));
  }

  // Returns the list to store in the record, and a function to call once that is on disk.
  packed(taps) {
    const [packed, pages] = [[], new Map()];
    for (let index = 0; index < taps.length; index += 1) {
      const page = index > 0 && index + PAGE < taps.length && this.#pageOf(taps.slice(index, index + PAGE));
      if (page) pages.set(taps[index], page);
      packed.push(...(!page ? [taps[index]] : page.isOnDisk ? [{ page: page.id }] : page.taps));
      if (page) index += PAGE - 1;
    }
    for (const [first, page] of this.#pages) if (pages.get(first) !== page) this.#obsolete.push(page.id);
    this.#pages = pages;
    const obsolete = this.#obsolete.splice(0);
    return [packed, () => obsolete.forEach((id) => forget(this.prefix + id).catch(() => {}))];
  }

  #pageOf(taps) {
    const known = this.#pages.get(taps[0]);
    if (known?.taps.every((tap, index) => tap === taps[index])) return known;
    if (taps.some((tap) => this.#pages.has(tap))) return null;
    const page = { id: newKey(), taps };
    // If this fails, the taps stay in the table's record. Saving that record reports a failing disk.
    update(this.prefix + page.id, () => ({ ...page })).then(() => (page.isOnDisk = true), () => {});
    return page;
  }
}
