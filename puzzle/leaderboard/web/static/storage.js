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

// Returns whether the value will outlive the page.
export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    inMemory.delete(key);
    return true;
  } catch {
    inMemory.set(key, value);
    return false;
  }
}

export function keys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...inMemory.keys()])];
  } catch {
    return [...inMemory.keys()];
  }
}
