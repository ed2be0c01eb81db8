// Reading the data that Go hands over: a line for the summary, then one for each
// map, then one for each game.

/** @typedef {{wins: number, draws: number, losses: number}} Tally */
/** @typedef {{turn_time_ns?: number, forgiven?: number, doubtful?: number}} ClockNotes */
/** @typedef {Tally & ClockNotes & {rank: number, bot: string, score: number, elo: number, elo_low: number, elo_high: number, provisional: boolean, version?: number, problem?: string}} Standing */
/**
 * @typedef {object} Summary
 * @property {number} games
 * @property {number} maps
 * @property {{turns: number, turn_time_ns: number, strict: boolean}} rules
 * @property {Standing[]} standings
 * @property {string} [anchor]
 * @property {string} elo_zero
 * @property {string[]} warnings
 * @property {{name: string, cause: string}[]} absent
 */
/**
 * @typedef {object} Played
 * @property {string} id
 * @property {string} map
 * @property {string[]} bots
 * @property {number} winner
 * @property {string} reason
 * @property {number} turns
 * @property {number[]} ships
 * @property {import("../shared/dom.js").Fault[]} faults
 * @property {boolean} viewable
 */
/** @typedef {{map: string, planets: number[], games: Played[]}} Arena planets holds x, y, radius and owner, within 200 */
/** @typedef {{summary: Summary, pages: string, arenas: Arena[], games: Played[]}} Report */

/**
 * @param {string} text
 * @returns {Report}
 */
export function parseReport(text) {
  const [head, ...lines] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  /** @type {Map<string, Arena>} */
  const byName = new Map();
  for (const line of lines) {
    // A game whose map the folder has lost still counts, without a picture.
    if (!byName.has(line.map)) byName.set(line.map, { map: line.map, planets: line.planets ?? [], games: [] });
    if (!line.planets) byName.get(line.map)?.games.push(line);
  }
  const arenas = [...byName.values()].filter((arena) => arena.games.length > 0);
  return { ...head, arenas, games: arenas.flatMap((arena) => arena.games) };
}

/**
 * @param {Played} game
 * @param {number} seat 0 or 1
 * @returns {keyof Tally}
 */
export function outcomeFor(game, seat) {
  if (game.winner === 0) return "draws";
  return game.winner === seat + 1 ? "wins" : "losses";
}

/**
 * Counts games under a key for each seat.
 * @param {Played[]} games
 * @param {(bot: string, opponent: string) => string} keyOf
 */
export function tallyBy(games, keyOf) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const game of games) {
    game.bots.forEach((bot, seat) => {
      const key = keyOf(bot, game.bots[1 - seat]);
      const tally = tallies.get(key) ?? { wins: 0, draws: 0, losses: 0 };
      tally[outcomeFor(game, seat)]++;
      tallies.set(key, tally);
    });
  }
  return tallies;
}

/** @param {Tally} tally */
export function percent({ wins, draws, losses }) {
  return (100 * (wins + draws / 2)) / (wins + draws + losses);
}
