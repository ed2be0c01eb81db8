// The page's addresses. All that they say is in the fragment, which works on disk and on any host.

import { html } from "../shared/dom.js";
import { encodeQuery } from "./source.js";

/** @import {Filter} from "./source.js" */
/**
 * @typedef {object} Route
 * @property {string} entrant whose page it is, or "" for the front page
 * @property {Filter} filter of the front page's games
 * @property {string} section the id of the part that it leads to
 */

/** @returns {Route} */
export function currentRoute() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const [entrant, bot, opponent, map, result] = ["entrant", "bot", "opponent", "map", "result"].map((name) => parameters.get(name) ?? "");
  const filter = soundFilter({ bot, opponent, map, result });
  if (entrant) return { entrant, filter, section: "profile" };
  if (encodeQuery(filter)) return { entrant, filter, section: "games" };
  return { entrant, filter, section: ["standings", "wins", "faults", "maps", "games"].find((id) => parameters.has(id)) ?? "top" };
}

/**
 * The results by which games can be filtered. A win or a loss must be someone's.
 * @param {Filter} filter
 */
export function resultsFor({ bot }) {
  return bot ? ["wins", "draws", "losses", "forfeits"] : ["draws", "forfeits"];
}

/**
 * Drops a result that the menu would not show.
 * @param {Filter} filter
 */
function soundFilter(filter) {
  return { ...filter, result: resultsFor(filter).find((result) => result === filter.result) };
}

/** @param {Filter} filter */
export function gamesAddress(filter) {
  return `#${encodeQuery(soundFilter(filter)) || "games"}`;
}

/** @param {string} entrant */
export function entrantAddress(entrant) {
  return `#${encodeQuery({ entrant })}`;
}

/**
 * A bot's name, which leads to its page.
 * @param {string} bot
 * @param {Record<string, string>} [attributes]
 */
export function botLink(bot, attributes = {}) {
  return html("a", { class: "bot", href: entrantAddress(bot), ...attributes }, ...breakable(bot));
}

/**
 * Lets a name wrap after an underscore or a colon, as it may after a hyphen.
 * @param {string} name
 */
export function breakable(name) {
  return name.split(/(?<=[_:])(?!_)/).flatMap((word, i) => [i > 0 && html("wbr", {}), word]);
}
