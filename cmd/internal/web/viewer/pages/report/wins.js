// The win table, as a heat map whose cells lead to their games.

import { count, html } from "../shared/dom.js";
import { percent, record } from "./format.js";
import { botLink, entrantAddress, gamesAddress } from "./links.js";
import { card, remark } from "./parts.js";
import { saveControl, winsPicture } from "./pictures.js";
import { scoreOf } from "./source.js";

/** @import {Lists, View} from "./panel.js" */
/** @import {Matchup, Standing} from "./source.js" */

const mostNamedColumns = 10;
const mostUprightColumns = 36; // that fit across a printed page
const mostCells = 100 * 100;

// The whole table is one stop for Tab, and the arrow keys move within it.
const offTabOrder = { tabindex: "-1" };

/** @type {View} */
export async function winsView({ source }, lists) {
  const { standings } = await source.standings();
  if (!fitsOneTable(standings)) {
    return [card("Win table", remark(`${count(standings.length, "bot")} are too many for one table. Each bot's page has its results by opponent.`))];
  }
  const { win_table } = await source.wins({});
  if (win_table.length === 0) return [card("Win table", remark("No two bots in the standings have met yet."))];
  const key = remark("Each cell is the row's score against the column, in percent. Click one for its games.");
  return [card("Win table", key, ...winTable(standings, win_table, lists))];
}

/**
 * The win table of the map by which the games are filtered.
 * @type {View}
 */
export async function mapWinsView({ source, route }, lists) {
  const { bot, opponent, map } = route.filter;
  if (!map || bot || opponent) return [];
  const onMap = await source.games({ map, limit: 1 }).catch(() => null); // the list of games says what is wrong
  const { standings } = await source.standings();
  if (!onMap || (!fitsOneTable(standings) && onMap.total > mostCells)) return [];
  const { win_table } = await source.wins({ map });
  const met = new Set(win_table.map((matchup) => matchup.bot));
  const players = standings.filter((s) => met.has(s.bot));
  return players.length > 0 && fitsOneTable(players) ? winTable(players, win_table, lists, onMap.games[0].map) : [];
}

/**
 * Sets those who ran a gauntlet against the rest, and otherwise all against all.
 * @param {Standing[]} standings
 */
function axesOf(standings) {
  const [runners, rest] = [standings.filter((s) => s.panel), standings.filter((s) => !s.panel)];
  if (runners.length === 0 || rest.length === 0) return { rows: standings, columns: standings };
  return rest.length <= mostNamedColumns ? { rows: runners, columns: rest } : { rows: rest, columns: runners };
}

/** @param {Standing[]} standings */
function fitsOneTable(standings) {
  const { rows, columns } = axesOf(standings);
  return rows.length * columns.length <= mostCells;
}

/**
 * @param {Standing[]} standings
 * @param {Matchup[]} matchups
 * @param {Lists} lists
 * @param {string} [map] if the games are those of one map
 */
function winTable(standings, matchups, lists, map) {
  const { rows, columns } = axesOf(lists.steady("bots", standings, (s) => s.bot));
  const isNumbered = rows === columns && columns.length > mostNamedColumns;
  /** @type {Map<string, Map<string, Matchup>>} */
  const byBot = new Map(rows.map((s) => [s.bot, new Map()]));
  for (const matchup of matchups) byBot.get(matchup.bot)?.set(matchup.opponent, matchup);

  const headings = columns.map(({ bot }, i) => {
    const attributes = { title: bot, "aria-label": bot, ...offTabOrder };
    const link = isNumbered ? html("a", { class: "bot", href: entrantAddress(bot), ...attributes }, i + 1) : botLink(bot, attributes);
    return html("th", { scope: "col", "data-key": bot }, link);
  });
  const body = rows.map(({ bot }, i) => {
    const heading = html("th", { scope: "row" }, isNumbered && html("span", { class: "dim" }, `${i + 1} `), botLink(bot, offTabOrder));
    const cells = columns.map(({ bot: opponent }) => winCell(opponent, byBot.get(bot)?.get(opponent), !isNumbered, map));
    return html("tr", { "data-key": bot }, heading, ...cells);
  });
  const style = ["heat", isNumbered ? "numbered" : "named", columns.length > mostUprightColumns ? "broad" : ""].join(" ");
  const head = html("thead", {}, html("tr", {}, html("td", {}), ...headings));
  const grid = html("table", { class: style, style: `--columns: ${columns.length}` }, head, html("tbody", {}, ...body));
  const frame = html("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": "Win table. The arrow keys move between its cells." }, grid);
  const title = map ? `Win table on ${map}` : "Win table";
  const keys = html("p", { class: "dim keys", "aria-hidden": "true" }, "The arrow keys move between cells, and Enter opens one.");
  return [saveControl(title, () => winsPicture(title, { rows, columns }, byBot)), html("div", { class: "grid" }, frame, keys)];
}

/**
 * @param {string} opponent
 * @param {Matchup | undefined} matchup
 * @param {boolean} withRecord
 * @param {string} [map]
 */
function winCell(opponent, matchup, withRecord, map) {
  if (!matchup) return html("td", { "data-key": opponent });
  const { bot } = matchup;
  const lead = scoreOf(matchup) - 0.5;
  const tint = `color-mix(in srgb, var(--fill${lead >= 0 ? 1 : 2}) ${Math.round(120 * Math.abs(lead))}%, var(--page))`;
  const attributes = { href: gamesAddress({ bot, opponent, map }), title: `${bot} against ${opponent}: ${record(matchup)}`, ...offTabOrder };
  const link = html("a", attributes, percent(matchup, 0), withRecord && html("small", {}, record(matchup)));
  return html("td", { "data-key": opponent, style: `background: ${tint}` }, link);
}

/**
 * Moves the focus within a win table, if that is where an arrow key was pressed.
 * @param {KeyboardEvent} event
 */
export function moveInGrid(event) {
  const frame = document.activeElement?.closest(".grid > .scroll");
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!frame || !step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const cell = document.activeElement?.parentElement;
  const next = cell instanceof HTMLTableCellElement ? nextLinkFrom(cell, step) : frame.querySelector("tbody a");
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Returns the nearest link in a direction, past any empty cells.
 * @param {HTMLTableCellElement} cell
 * @param {number[]} step
 * @returns {Element | undefined}
 */
function nextLinkFrom(cell, [down, across]) {
  const { rowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const next = cell.closest("table")?.rows[rowIndex + down]?.cells[cell.cellIndex + across];
  return next && (next.querySelector("a") ?? nextLinkFrom(next, [down, across]));
}
