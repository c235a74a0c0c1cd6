// What the reader's browser remembers. A browser may refuse; the page then works and forgets.

const PREFIX = "coursebook:";

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Whether the value was kept. `null` forgets the key.
 * @param {string} key
 * @param {unknown} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const canRemember = () => remember("trial", true) && remember("trial", null);
