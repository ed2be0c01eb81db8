import { Refusal } from "../shared/session.js";
import { scoreOf } from "./source.js";

/** @import {Arena, Cause, Entrant, Filter, Played, Source, Summary, Tally} from "./source.js" */

/**
 * Answers as the API would, from the JSON lines in a static report: a head, and then one
 * for each entrant, each map and each game, oldest first.
 * @implements {Source}
 */
export class PackedSource {
  /** @param {string} text */
  constructor(text) {
    const [head, ...lines] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
    /** @type {Summary} */
    this.summary = head.standings;
    /** @type {Cause[]} */
    this.causes = head.faults;
    /** @type {string} the folder of the games' pages */
    this.pages = head.pages;
    /** @type {string | undefined} the folder of the replays, in a published site */
    this.replays = head.replays;
    /** @type {Map<string, Entrant>} */
    this.entrants = new Map();
    /** @type {Map<string, {planets: number[], games: Played[]}>} */
    this.arenas = new Map();
    /** @type {Played[]} */
    this.played = [];
    for (const line of lines) {
      if (line.entrant) this.addEntrant(line.entrant);
      else if (line.id) this.addGame(line);
      else this.arenas.set(line.map, { planets: line.planets, games: [] });
    }
    const everyone = [...this.summary.standings, ...(this.summary.former ?? [])];
    this.places = new Map(everyone.map((standing, place) => [standing.bot, place]));
  }

  /** @param {Entrant} entrant */
  addEntrant(entrant) {
    this.entrants.set(entrant.bot, entrant);
    const numbered = `${entrant.bot}@${entrant.standing?.version}`;
    if (entrant.standing?.version && !this.entrants.has(numbered)) this.entrants.set(numbered, entrant);
  }

  /** @param {Played} game */
  addGame(game) {
    this.played.push(game);
    this.arenas.get(game.map)?.games.push(game);
  }

  async standings() {
    return this.summary;
  }

  /** @param {string} name */
  async entrant(name) {
    return this.entrantCalled(name);
  }

  async faults() {
    return { faults: this.causes };
  }

  /** @param {{bot?: string, map?: string}} query */
  async wins({ bot, map }) {
    const games = this.gamesOn(map);
    const rows = bot ? [this.entrantCalled(bot).bot] : this.summary.standings.map((s) => s.bot);
    const byBot = new Map(rows.map((name) => [name, /** @type {Map<string, Tally>} */ (new Map())]));
    for (const game of games) {
      game.bots.forEach((name, seat) => {
        const [tallies, opponent] = [byBot.get(name), game.bots[1 - seat]];
        if (tallies && (bot || byBot.has(opponent))) countOutcome(tallies, opponent, outcomeFor(game, seat));
      });
    }
    const matchups = [...byBot].flatMap(([name, tallies]) => this.inRankOrder(tallies).map(([opponent, tally]) => ({ bot: name, opponent, ...tally })));
    return { win_table: matchups };
  }

  /** @param {{bot?: string, offset?: number, limit: number}} query */
  async maps({ bot, offset = 0, limit }) {
    const only = bot && this.entrantCalled(bot).bot;
    const names = only ? this.worstMapsOf(only) : [...this.arenas.keys()];
    return { maps: names.slice(offset, offset + limit).map((map) => this.describeMap(map, only)), total: names.length };
  }

  /** @param {Filter & {before?: number, limit: number}} query */
  async games({ bot, opponent, map, result, before = Infinity, limit }) {
    const filter = { bot: bot && this.entrantCalled(bot).bot, opponent: opponent && this.entrantCalled(opponent).bot, result };
    const matching = this.gamesOn(map).filter((game) => matchesFrom(game, 0, filter) || matchesFrom(game, 1, filter));
    const newest = matching.filter((game) => game.number < before).slice(-limit);
    return { games: newest.reverse(), total: matching.length };
  }

  /** @param {string} name */
  entrantCalled(name) {
    const entrant = this.entrants.get(name);
    if (!entrant) throw new Refusal(404, `there is no bot ${JSON.stringify(name)}`);
    return entrant;
  }

  /** @param {string} [map] */
  gamesOn(map) {
    const games = map ? (this.arenas.get(map) ?? this.arenas.get(`map${map}`))?.games : this.played;
    if (!games) throw new Refusal(404, `there is no map ${JSON.stringify(map)}`);
    return games;
  }

  /** @param {Map<string, Tally>} byBot */
  inRankOrder(byBot) {
    /** @param {string} bot */
    const placeOf = (bot) => this.places.get(bot) ?? this.places.size;
    return [...byBot].sort(([a], [b]) => placeOf(a) - placeOf(b));
  }

  /** @param {string} bot */
  worstMapsOf(bot) {
    /** @type {Map<string, Tally>} */
    const byMap = new Map();
    for (const [map, { games }] of this.arenas) {
      for (const game of games) {
        const seat = game.bots.indexOf(bot);
        if (seat >= 0) countOutcome(byMap, map, outcomeFor(game, seat));
      }
    }
    return [...byMap].sort(([, a], [, b]) => scoreOf(a) - scoreOf(b)).map(([map]) => map);
  }

  /**
   * @param {string} map
   * @param {string} [only] the one bot whose score is wanted
   * @returns {Arena}
   */
  describeMap(map, only) {
    const mostScores = 3;
    const games = this.gamesOn(map);
    /** @type {Map<string, Tally>} */
    const byBot = new Map();
    for (const game of games) {
      game.bots.forEach((bot, seat) => {
        if (!only || bot === only) countOutcome(byBot, bot, outcomeFor(game, seat));
      });
    }
    const best = this.inRankOrder(byBot).sort(([, a], [, b]) => scoreOf(b) - scoreOf(a));
    const scores = best.slice(0, mostScores).map(([bot, tally]) => ({ bot, ...tally }));
    return { map, games: games.length, planets: this.arenas.get(map)?.planets ?? [], scores };
  }
}

/**
 * @param {Played} game
 * @param {number} seat 0 or 1
 * @returns {keyof Tally}
 */
function outcomeFor(game, seat) {
  if (game.winner === 0) return "draws";
  return game.winner === seat + 1 ? "wins" : "losses";
}

/**
 * @param {Map<string, Tally>} tallies
 * @param {string} key
 * @param {keyof Tally} outcome
 */
function countOutcome(tallies, key, outcome) {
  const tally = tallies.get(key) ?? { wins: 0, draws: 0, losses: 0 };
  tally[outcome]++;
  tallies.set(key, tally);
}

/**
 * Reports whether a game matches, as seen from one seat.
 * @param {Played} game
 * @param {number} seat
 * @param {Filter} filter
 */
function matchesFrom(game, seat, { bot, opponent, result }) {
  if (bot && game.bots[seat] !== bot) return false;
  if (opponent && game.bots[1 - seat] !== opponent) return false;
  if (result === "forfeits") return game.faults.some((fault) => fault.player === seat + 1);
  return !result || outcomeFor(game, seat) === result;
}
