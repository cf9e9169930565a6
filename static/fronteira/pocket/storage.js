// Keep the pocket's records in IndexedDB. Not localStorage, which a browser writes to the disk only seconds later.

import { newKey } from "../table/new-key.js";

const RECORDS = "records";
export const SCREENS = "screens";
// Every write changes this record, so that a tab can tell whether what it holds in memory is still what is stored.
const STAMP = "stamp";
let database = null;
let stampInMemory = null;

function open() {
  const opening = indexedDB.open("fronteira-pocket", 1);
  opening.onupgradeneeded = () => [RECORDS, SCREENS].forEach((name) => opening.result.createObjectStore(name));
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

export async function begin(mode) {
  const start = async () => (await (database ??= open())).transaction([RECORDS, SCREENS], mode, { durability: "strict" });
  // Safari closes the database of a page that has been in the background for a while.
  return start().catch(() => {
    database = null;
    return start();
  });
}

/**
 * Call `work` with a transaction, store the `changes` in its result, and give that result once they are on the disk.
 * Two tabs therefore take turns. If the records are not as this tab last had them, `load` gets them first.
 */
export async function stored(load, work) {
  const transaction = await begin("readwrite");
  const records = transaction.objectStore(RECORDS);
  return new Promise((resolve, reject) => {
    let result;
    const run = (step) => () => {
      try {
        step();
      } catch (error) {
        stampInMemory = null;
        reject(error);
        transaction.abort();
      }
    };
    const write = () => {
      result = work(transaction);
      const changes = Object.entries(result.changes);
      for (const [key, value] of changes) value === null ? records.delete(key) : records.put(value, key);
      if (changes.length) records.put((stampInMemory = newKey()), STAMP);
    };
    const stamp = records.get(STAMP);
    stamp.onsuccess = run(() => {
      if (stamp.result === stampInMemory) return write();
      const [keys, values] = [records.getAllKeys(), records.getAll()];
      values.onsuccess = run(() => {
        load(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
        stampInMemory = stamp.result;
        write();
      });
    });
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  });
}
