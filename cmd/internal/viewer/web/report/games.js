// The list of games, filtered by the URL's fragment.

import { byId, count, fill, html, number } from "../shared/dom.js";
import { outcomeFor } from "./data.js";
import { currentFilter, gamesLink, watchLink } from "./links.js";
import { paged } from "./paging.js";
import { table, winTable } from "./tables.js";

/** @param {import("./data.js").Report} report */
export function showGames(report) {
  const filter = currentFilter();
  const { standings } = report.summary;
  const games = report.games.filter((game) => matches(game, filter));
  const bots = standings.map((s) => s.bot);
  const mostListedMaps = 1000;
  const maps = report.arenas.map((a) => a.map).filter((name, i) => i < mostListedMaps || name === filter.map);
  const focused = document.activeElement?.id;
  fill(byId("filters"), [
    chooser(filter, "bot", "Any bot", bots),
    chooser(filter, "opponent", "Any opponent", bots),
    chooser(filter, "map", "Any map", maps),
    chooser(filter, "result", "Any result", filter.bot ? ["wins", "draws", "losses", "forfeits"] : ["draws", "forfeits"]),
    html("span", { class: "dim", id: "game-count" }, count(games.length, "game")),
  ]);
  if (focused) document.getElementById(focused)?.focus();

  const arena = report.arenas.find((a) => a.map === filter.map);
  fill(byId("map-wins"), arena && !filter.bot ? [winTable(standings, arena.games, arena.map)] : []);
  const body = html("tbody", {});
  const more = paged(body, games, 25, (game) => gameRow(report, game));
  const headings = [["", "text"], ["Map", "text"], ["Player 1", "text"], ["Player 2", "text"], ["Ships", "wide"], ["Turns", "wide"], ["Ending", "text"]];
  fill(byId("game-list"), [table(headings, body), more]);
}

/**
 * @param {import("./data.js").Played} game
 * @param {import("./links.js").Filter} filter
 */
function matches(game, { bot, opponent, map, result }) {
  /** @param {number} seat */
  const ended = (seat) => (result === "forfeits" ? game.faults.some((f) => f.player === seat + 1) : outcomeFor(game, seat) === result);
  return (
    (!map || game.map === map) &&
    game.bots.some((name, seat) => (!bot || name === bot) && (!opponent || game.bots[1 - seat] === opponent) && (!result || ended(seat)))
  );
}

/**
 * @param {import("./links.js").Filter} filter
 * @param {keyof import("./links.js").Filter} field
 * @param {string} any
 * @param {string[]} choices
 */
function chooser(filter, field, any, choices) {
  const options = choices.map((value) => html("option", { value }, value));
  const select = html("select", { id: `filter-${field}`, "aria-label": field }, html("option", { value: "" }, any), ...options);
  select.value = filter[field] ?? "";
  select.addEventListener("change", () => {
    location.hash = gamesLink({ ...filter, [field]: select.value }).replace(/^#$/, "#games");
  });
  return select;
}

/**
 * @param {import("./data.js").Report} report
 * @param {import("./data.js").Played} game
 */
function gameRow(report, game) {
  const causes = game.faults.map((f) => `${f.kind.replace("_", " ")}: ${f.detail}`).join("; ");
  const ending = (game.winner === 0 ? "draw, " : "") + (causes || game.reason.replace("_", " "));
  return html(
    "tr",
    {},
    html("td", { class: "text" }, watchLink(report, game)),
    html("td", { class: "text" }, game.map),
    ...game.bots.map((bot, seat) =>
      html("td", { class: "text" }, game.winner === seat + 1 ? html("strong", {}, `✓ ${bot}`) : html("span", { class: "dim" }, bot)),
    ),
    html("td", { class: "wide" }, game.ships.map(number).join(" – ")),
    html("td", { class: "wide" }, game.turns),
    html("td", { class: causes ? "text bad" : "text dim", title: ending }, ending),
  );
}
