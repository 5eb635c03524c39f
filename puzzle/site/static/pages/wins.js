// The wins made in this browser. Each belongs to the name that made it, and is sent under no other.
// One made with no name waits for whoever joins here, or claims it.

import { post } from "./forms.js";
import { announce, isOffline, note, noteName, onChange, refresh, RETRY_MS, visitorName } from "./page.js";
import * as storage from "../play/storage.js";

/**
 * It has a `refusal` if it will never be sent.
 * @typedef {{letters: string, moves: number, pushes: number, isAssisted?: boolean, name: string, isSent: boolean, refusal?: string}} Win
 */
/** @typedef {import("./forms.js").Answer} Answer @typedef {import("./forms.js").Fields} Fields */

const PREFIX = "wins:";
/** @type {Promise<Answer | undefined>} */
let sending = Promise.resolve(undefined);
let retry = 0;
// Why wins still wait after the latest try, if it failed.
export let delay = "";

/** @param {string} levelId @returns {Win[]} */
export function winsOf(levelId) {
  const wins = storage.read(PREFIX + levelId);
  return Array.isArray(wins) ? wins.filter((win) => typeof win?.letters === "string") : [];
}

/** Those of this visitor that the page does not show as ranked. @param {string} levelId */
export const unrankedWins = (levelId) =>
  winsOf(levelId).filter(({ name, isSent }) => name === visitorName() && (isOffline() || !(name && isSent)));

/** Each returns pairs of a level's id and a win. @returns {[string, Win][]} */
export const allWins = () => levelIds().flatMap((levelId) => winsOf(levelId).map((win) => [levelId, win]));
export const allWaitingWins = () => allWins().filter(([, win]) => !win.isSent && !win.refusal);
/** @param {string} name */
export const waitingWins = (name) => allWaitingWins().filter(([, win]) => isSameName(win.name, name));

/** Returns, by level, the moves that the server last showed as the name's best. @returns {Record<string, number>} */
export const keptBests = () => storage.read("ranked") ?? {};

/** Notes what the server shows, for pages with no network. @param {[levelId: string, moves: number | null][]} bests */
export function keepBests(bests) {
  if (!visitorName() || visitorName() !== storage.read("name")) return;
  const all = Object.entries({ ...keptBests(), ...Object.fromEntries(bests) });
  note("ranked", Object.fromEntries(all.filter(([, moves]) => moves !== null)));
}

/**
 * The server takes a name in any case, so one that it forgot may be joined again in another.
 * @param {string | undefined} one @param {string} other
 */
export const isSameName = (one, other) => one?.toLowerCase() === other.toLowerCase();

export const wantedName = () => storage.read("joining")?.name;
const levelIds = () => storage.keys().filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));

/** @param {Win} one @param {Win} other */
export const isSameWin = (one, other) => one.letters === other.letters && one.name === other.name;

/** It takes the place of the same moves under the same name. @param {string} levelId @param {Win} win */
export function keepWin(levelId, win) {
  const others = winsOf(levelId).filter((each) => !isSameWin(each, win));
  storage.write(PREFIX + levelId, [...others, win]);
}

/** @param {(levelId: string, win: Win) => unknown} isChosen */
export function removeWins(isChosen) {
  for (const levelId of levelIds()) {
    const others = winsOf(levelId).filter((win) => !isChosen(levelId, win));
    if (others.length) storage.write(PREFIX + levelId, others);
    else storage.remove(PREFIX + levelId);
  }
}

/** Gives a name the wins that were made with none. @param {string} name */
export const claimWins = (name) => nameWins((win) => win.name === "" && !win.isSent, name);

/** @param {(win: Win) => boolean} isChosen @param {string} name */
function nameWins(isChosen, name) {
  for (const levelId of levelIds().filter((each) => winsOf(each).some(isChosen))) {
    storage.write(PREFIX + levelId, winsOf(levelId).map((win) => (isChosen(win) ? { ...win, name } : win)));
  }
}

/** Joins as soon as the server answers, on this page or a later one. Resolves to the first answer. @param {Fields} fields */
export function joinAndSend(fields) {
  storage.write("joining", fields);
  return /** @type {Promise<Answer>} */ (sendInTurn(fields));
}

export const sendWaiting = () => sendInTurn();

/** @param {Fields} [fields] */
function sendInTurn(fields) {
  return (sending = sending.then(async () => {
    clearTimeout(retry);
    delay = "";
    fields ??= storage.read("joining");
    const answer = fields && await join(fields);
    await sendWins();
    return answer;
  }));
}

/** @param {Fields} fields */
async function join(fields) {
  const answer = await send("/join", fields);
  if (!answer.isTemporary) storage.remove("joining");
  if (answer.ok) {
    claimWins(answer.name);
    document.body.dataset.name = answer.name; // so that they are sent even if the page cannot be refreshed
    noteName(answer.name);
  }
  await show(answer);
  return answer;
}

async function sendWins() {
  followRenaming();
  const name = visitorName();
  let answer;
  for (const [levelId, win] of name ? waitingWins(name) : []) {
    answer = await send(`/levels/${levelId}`, { solution: win.letters, as: name });
    if (answer.ok) keepWin(levelId, { ...win, isSent: true });
    else if (isFinal(answer)) keepWin(levelId, { ...win, refusal: answer.detail });
    if (answer.isTemporary) break;
  }
  if (answer) await show(answer);
}

/** @param {string} address @param {Fields} fields */
async function send(address, fields) {
  const answer = await post(address, fields);
  if (!answer.ok) delay = answer.detail;
  if (answer.isTemporary) retry = setTimeout(sendWaiting, Math.max(RETRY_MS, answer.waitMs));
  return answer;
}

/** After any other refusal a win waits for the next page: a level that has gone may come back. @param {Answer} answer */
const isFinal = ({ code, status }) => code === "closed" || status === 413 || status === 422;
/** @param {Answer} answer */
const show = (answer) => (answer.status ? refresh() : announce());

// A name that the operator has changed stays its player's, so its wins go with it.
function followRenaming() {
  /** @type {string[]} */
  const formerNames = JSON.parse(document.body.dataset.formerNames ?? "[]"), name = visitorName();
  if (name) nameWins((win) => win.name !== name && formerNames.some((each) => isSameName(win.name, each)), name);
}

// Version 0.2.0 kept one name for all wins.
nameWins((win) => win.name === undefined, storage.read("name") ?? "");
onChange(followRenaming);
