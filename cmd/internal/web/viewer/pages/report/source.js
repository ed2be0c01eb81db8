// What the views draw from. The shapes are those of docs/formats.md.

/** @typedef {{wins: number, draws: number, losses: number}} Tally */
/** @typedef {{elo: number, elo_low: number, elo_high: number}} Rating */
/** @typedef {{full_name?: string, roster_id?: string}} Member */
/** @typedef {Member & {alias?: string, platform?: string, platform_id?: string, late?: boolean, source?: string, time?: string, members?: Member[]}} Student */
/**
 * @typedef {object} StandingDetails
 * @property {string} bot
 * @property {number} [rank] which a former version lacks
 * @property {number} [best_rank] in finals
 * @property {number} [worst_rank]
 * @property {number} games
 * @property {boolean} provisional
 * @property {number} [version]
 * @property {boolean} [panel] whether it ran a gauntlet
 * @property {string} [problem]
 * @property {boolean} [learns]
 * @property {number} [turn_time_ns]
 * @property {number} [forgiven]
 * @property {number} [doubtful]
 */
/** @typedef {Tally & Rating & StandingDetails} Standing */
/**
 * @typedef {object} Summary
 * @property {string} name
 * @property {boolean} league
 * @property {{maps_per_round?: number, hidden?: boolean}} [finals]
 * @property {number} seed
 * @property {number} games
 * @property {number} maps
 * @property {{turns: number, turn_time_ns: number, strict: boolean}} rules
 * @property {Standing[]} standings
 * @property {Standing[]} [former]
 * @property {{name: string, cause: string}[]} absent
 * @property {string} elo_zero
 * @property {string[]} warnings
 */
/**
 * @typedef {object} Played
 * @property {number} number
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
/** @typedef {{bot: string, games: number, game: Played, fault: import("../shared/dom.js").Fault, withheld?: boolean, mixed?: boolean}} Cause */
/** @typedef {Rating & {games: number, version?: number}} PastRating */
/**
 * @typedef {object} Entrant
 * @property {string} bot
 * @property {Standing | null} standing
 * @property {number} ranked
 * @property {string} [problem]
 * @property {Standing[]} versions
 * @property {PastRating[]} history
 * @property {Cause[]} faults
 * @property {Student} [student]
 */
/** @typedef {Tally & {bot: string, opponent: string}} Matchup */
/** @typedef {{map: string, games: number, planets: number[], scores: (Tally & {bot: string})[]}} Arena */
/** @typedef {{bot?: string, opponent?: string, map?: string, result?: string}} Filter */
/**
 * A source rejects a name that it does not know with a Refusal of status 404.
 * @typedef {object} Source
 * @property {() => Promise<Summary>} standings
 * @property {(name: string) => Promise<Entrant>} entrant
 * @property {(query: {bot?: string, map?: string}) => Promise<{win_table: Matchup[]}>} wins
 * @property {() => Promise<{faults: Cause[]}>} faults
 * @property {(query: {bot?: string, offset?: number, limit: number}) => Promise<{maps: Arena[], total: number}>} maps
 * @property {(query: Filter & {before?: number, limit: number}) => Promise<{games: Played[], total: number}>} games
 */

/** The most maps or games that a source lists at once. */
export const longestList = 500;

/**
 * The same arithmetic as Go's, so that both round alike.
 * @param {Tally} tally
 */
export function scoreOf({ wins, draws, losses }) {
  return (2 * wins + draws) / (2 * Math.max(wins + draws + losses, 1));
}

/**
 * Encodes the parameters that have a value.
 * @param {Record<string, string | number | undefined>} parameters
 */
export function encodeQuery(parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value) query.set(name, String(value));
  }
  return query.toString();
}
