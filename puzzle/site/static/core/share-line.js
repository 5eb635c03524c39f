// The line that a player shares after winning a daily level. `protocol/share_line.py` is its twin.

/**
 * Returns counts and a link, and no move. Give a `streak` of 0 for a past day.
 * @param {string} server @param {string} date @param {number} moves @param {{par: number, medals: number[]}} level @param {number} streak
 */
export function shareLine(server, date, moves, { par, medals: [gold, silver] }, streak) {
  const medal = moves <= gold ? "★★★" : moves <= silver ? "★★" : "★";
  const inARow = streak > 1 ? `, ${streak.toLocaleString("en")} days in a row` : "";
  return `Pushback ${date} ${medal} ${moves.toLocaleString("en")} moves (par ${par})${inARow} ${server}/daily/${date}`;
}
