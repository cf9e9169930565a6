// Keep the unsent taps in localStorage. Each has its own item, so that two tabs never overwrite each other's.

import { table } from "./screen.js";

export const PREFIX = `${table.dataset.queue}:`;

/** Return the unsent taps, in the order to send them. */
export function waiting() {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => JSON.parse(localStorage.getItem(name)))
    .filter(Boolean)
    .sort((one, other) => one.place - other.place || one.key.localeCompare(other.key));
}

export const keep = (entry) => localStorage.setItem(PREFIX + entry.key, JSON.stringify(entry));
export const forget = (entry) => localStorage.removeItem(PREFIX + entry.key);
