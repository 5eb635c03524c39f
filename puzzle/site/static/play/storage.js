// What the browser keeps: games in progress and wins. Where it can keep nothing, they last until the page closes.

const inMemory = new Map();

export function read(key) {
  if (inMemory.has(key)) return inMemory.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
}

export function remove(key) {
  inMemory.delete(key);
  if (keys().includes(key)) localStorage.removeItem(key);
}

// Whether all that was written will outlive the page.
export const keepsAll = () => !inMemory.size;

// Asks the browser never to evict the site's data. Resolves to whether it agrees.
export const askToPersist = async () => Boolean(await navigator.storage?.persist?.());

export function keys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...inMemory.keys()])];
  } catch {
    return [...inMemory.keys()];
  }
}
