// Lists of games. A list starts where it did when it was first drawn, and announces what has been played since.

import { count, html, number } from "../shared/dom.js";
import { inWords } from "./format.js";
import { botLink, gamesAddress } from "./links.js";
import { fold } from "./paper.js";
import { table } from "./parts.js";
import { longestList } from "./source.js";
import { watchLink } from "./watch.js";

/** @import {Filter, Played, Source} from "./source.js" */

/** @type {import("./panel.js").View} */
export function gamesView({ source, route }, lists) {
  return gameList(source, lists, route.filter, 25);
}

/**
 * @param {Source} source
 * @param {import("./panel.js").Lists} lists
 * @param {Filter} filter
 * @param {number} atFirst how many to show before Show more
 */
export async function gameList(source, lists, filter, atFirst) {
  const { games, total, added } = await pinnedGames(source, lists.memory, filter, lists.length("games", atFirst));
  const columns = { replay: "", where: "Map", first: "Player 1", second: "Player 2", ships: "Ships", turns: "Turns", ending: "Ending" };
  const news = added > 0 && html("button", { class: "newer", "data-newer": "" }, count(added, "new game"));
  const list = table("games", columns, games.map(gameRow));
  return [
    html("p", { class: "tally" }, html("span", { class: "dim game-count" }, count(total, "game")), news),
    games.length > 0 && list,
    ...fold(lists, "games", [...list.tBodies[0].rows], { shown: games.length, total }),
  ];
}

/**
 * Returns the games from the pin down, how many of those there are, and how many have been added above it.
 * @param {Source} source
 * @param {import("./panel.js").Memory} memory
 * @param {Filter} filter
 * @param {number} wanted
 */
async function pinnedGames(source, memory, filter, wanted) {
  const { pin } = memory;
  if (pin) {
    const { games, total } = await gamesBefore(source, filter, pin.before, wanted);
    // Otherwise the filter means other games by now, as when a new version takes a bot's name.
    if (games.length > 0 && total >= pin.total) return { games, total: pin.total, added: total - pin.total };
  }
  const { games, total } = await gamesBefore(source, filter, undefined, wanted);
  memory.pin = games.length > 0 ? { before: games[0].number + 1, total } : undefined;
  return { games, total, added: 0 };
}

/**
 * @param {Source} source
 * @param {Filter} filter
 * @param {number | undefined} before
 * @param {number} wanted
 * @returns {Promise<{games: Played[], total: number}>}
 */
async function gamesBefore(source, filter, before, wanted) {
  const { games, total } = await source.games({ ...filter, before, limit: Math.min(longestList, wanted) });
  if (games.length < longestList || wanted === longestList) return { games, total };
  const older = await gamesBefore(source, filter, games[games.length - 1].number, wanted - longestList);
  return { games: [...games, ...older.games], total };
}

/** @param {Played} game */
function gameRow(game) {
  const causes = game.faults.map((f) => `${inWords(f.kind)}: ${f.detail}`).join("; ");
  const ending = (game.winner === 0 ? "draw, " : "") + (causes || inWords(game.reason));
  const cells = [
    watchLink(game),
    html("a", { class: "quiet", href: gamesAddress({ map: game.map }), tabindex: "-1" }, game.map),
    ...game.bots.map((bot, seat) => (game.winner === seat + 1 ? html("strong", {}, "✓\u00a0", botLink(bot)) : botLink(bot, { class: "bot quiet" }))),
    game.ships.map(number).join(" – "),
    number(game.turns),
    html("span", { class: causes ? "bad" : "dim" }, ending),
  ];
  return { key: game.id, cells };
}
