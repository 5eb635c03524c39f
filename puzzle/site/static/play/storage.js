// What the browser keeps: games in progress and wins. Where it can keep nothing, they last until the page closes.

const GAME = "game:";
/** @type {Map<string, any>} */
const inMemory = new Map();
let isGameUnsaved = false;

/** @param {string} key */
export function read(key) {
  if (inMemory.has(key)) return inMemory.get(key);
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
}

/** @param {string} key */
export function remove(key) {
  inMemory.delete(key);
  if (keys().includes(key)) localStorage.removeItem(key);
}

/** Returns a level's game as text, which shows at a glance whether another tab has changed it. @param {string} levelId */
export function readGame(levelId) {
  try {
    return localStorage.getItem(GAME + levelId);
  } catch {
    return null;
  }
}

/** Returns whether it could. @param {string} levelId @param {string} text */
export function writeGame(levelId, text) {
  try {
    localStorage.setItem(GAME + levelId, text);
    isGameUnsaved = false;
  } catch {
    isGameUnsaved = true;
  }
  return !isGameUnsaved;
}

export const savedLevelIds = () => keys().filter((key) => key.startsWith(GAME)).map((key) => key.slice(GAME.length));

/** Removes every level's game. A tab that has one open lets it go too. */
export function removeGames() {
  for (const levelId of savedLevelIds()) remove(GAME + levelId);
}

// Whether all that was written will outlive the page.
export const keepsAll = () => !inMemory.size && !isGameUnsaved;

// Asks the browser never to evict the site's data. Resolves to whether it agrees.
export const askToPersist = async () => Boolean(await navigator.storage?.persist?.());

export function keys() {
  try {
    return [...new Set([...Object.keys(localStorage), ...inMemory.keys()])];
  } catch {
    return [...inMemory.keys()];
  }
}
