import { html, svg } from "../shared/dom.js";
import { percent, record } from "./format.js";
import { botLink, breakable, gamesAddress } from "./links.js";
import { fold } from "./paper.js";
import { card, remark } from "./parts.js";
import { longestList } from "./source.js";

/** @import {Arena, Source} from "./source.js" */

/**
 * Shows the best scores on each map or, after a gauntlet, where those who ran it are weak.
 * @type {import("./panel.js").View}
 */
export async function mapsView({ source }, lists) {
  const mostGalleries = 4;
  const { standings, games } = await source.standings();
  if (games === 0) return [card("Maps", remark("No map has been played yet."))];
  const runners = standings.filter((s) => s.panel).map((s) => s.bot);
  const subjects = runners.length > 0 && runners.length <= mostGalleries ? runners : [""];
  return [card("Maps", ...(await Promise.all(subjects.map((bot) => mapGallery(source, lists, bot)))))];
}

/**
 * @param {Source} source
 * @param {import("./panel.js").Lists} lists
 * @param {string} bot whose scores to show, worst first, or "" for the best on each map
 */
export async function mapGallery(source, lists, bot) {
  const mostOnPaper = 100;
  const shown = lists.length(bot, 12);
  const { maps, total } = await firstMaps(source, bot, Math.max(shown, mostOnPaper));
  const tiles = lists.steady(bot, maps, (arena) => arena.map).map((arena) => mapTile(arena, bot));
  const key = bot ? ["The score of ", botLink(bot), " on each map, worst first."] : ["The best scores on each map."];
  return html("div", {}, remark(...key, " Click a map for its games."), html("div", { class: "maps" }, ...tiles), ...fold(lists, bot, tiles, { shown, total }));
}

/**
 * @param {Source} source
 * @param {string} bot
 * @param {number} wanted
 */
async function firstMaps(source, bot, wanted) {
  /** @type {Arena[]} */
  const maps = [];
  for (;;) {
    const page = await source.maps({ bot, offset: maps.length, limit: Math.min(longestList, wanted - maps.length) });
    maps.push(...page.maps);
    if (page.maps.length < longestList || maps.length >= wanted) return { maps, total: page.total };
  }
}

/**
 * @param {Arena} arena
 * @param {string} bot
 */
function mapTile({ map, planets, scores }, bot) {
  const circles = [];
  for (let i = 0; i < planets.length; i += 4) {
    const [cx, cy, r, owner] = planets.slice(i, i + 4);
    circles.push(svg("circle", { cx, cy, r, style: `fill: var(--fill${owner})` }));
  }
  const picture = svg("svg", { viewBox: "0 0 200 200", "aria-hidden": "true" }, ...circles);
  return html(
    "div",
    { "data-key": map },
    html("a", { class: "map", href: gamesAddress({ bot, map }) }, picture, html("strong", {}, ...breakable(map))),
    ...scores.map((score) => remark(bot ? html("span", {}, record(score)) : botLink(score.bot, { tabindex: "-1" }), html("span", {}, `${percent(score, 0)}%`))),
  );
}
