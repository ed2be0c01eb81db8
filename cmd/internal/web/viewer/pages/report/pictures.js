// The charts as pictures for a written report.

import { svg } from "../shared/dom.js";
import { figure, figureTop, figureWidth, label, line, lineFigure, roundTicks, shareOf, shorten } from "../shared/figure.js";
import { saveButton, svgName } from "../shared/save.js";
import { eloRange, hasInterval, interval, percent, signed } from "./format.js";
import { scoreOf } from "./source.js";

/** @import {Matchup, PastRating, Standing} from "./source.js" */

/**
 * A panel's parts may have no listeners, so it shows a copy of each of these.
 * @type {Map<string, HTMLElement>} by their titles
 */
const buttons = new Map();

/**
 * @param {string} name of what is pictured
 * @param {() => SVGElement} picture
 */
export function saveControl(name, picture) {
  const button = saveButton(svgName(name), picture);
  buttons.set(button.title, button);
  return button.cloneNode(true);
}

/** @param {MouseEvent} event */
export function saveIfAsked({ target }) {
  if (target instanceof HTMLElement && target.matches(".save")) buttons.get(target.title)?.click();
}

const [rowHeight, longestName, letter] = [24, 28, 7.5];

/** @param {{bot: string}[]} rows */
function widthOfNames(rows) {
  return 24 + letter * Math.min(longestName, Math.max(...rows.map(({ bot }) => bot.length)));
}

/**
 * @param {string} title
 * @param {string} zero what Elo 0 is
 * @param {Standing[]} standings
 */
export function standingsPicture(title, zero, standings) {
  const [low, high] = eloRange(standings);
  const ticks = roundTicks(low - 1, high + 1, 1);
  const [left, right, bottom] = [widthOfNames(standings) + 8, figureWidth - 190, figureTop + rowHeight * standings.length];
  /** @param {number} elo */
  const x = (elo) => left + (right - left) * shareOf(elo, [ticks[0], ticks[ticks.length - 1]]);
  const rows = standings.flatMap((s, i) => {
    const y = figureTop + rowHeight * (i + 0.5);
    return [
      label(left - 12, y, shorten(s.bot, longestName), "end"),
      ...(hasInterval(s) ? [line([[x(s.elo_low), y], [x(s.elo_high), y]], "fill1", { width: 2 })] : []),
      line([[x(s.elo), y]], "fill1", { width: 9 }),
      label(right + 56, y, signed(s.elo) + (s.provisional ? "?" : ""), "end"),
      label(right + 64, y, interval(s), "start", "dim"),
    ];
  });
  return figure({ title, subtitle: `Elo and its 95% interval. Elo 0 is ${zero}.${standings.some((s) => s.provisional) ? " ? is provisional." : ""}`, height: bottom + 32 }, [
    ...ticks.flatMap((elo) => [line([[x(elo), figureTop], [x(elo), bottom]], elo === 0 ? "dim" : "line"), label(x(elo), bottom + 12, signed(elo), "middle", "dim")]),
    ...rows,
  ]);
}

/**
 * @param {string} title
 * @param {{rows: {bot: string}[], columns: {bot: string}[]}} axes
 * @param {Map<string, Map<string, Matchup>>} byBot
 */
export function winsPicture(title, { rows, columns }, byBot) {
  const [left, top, cellWidth] = [widthOfNames(rows), figureTop + 0.72 * widthOfNames(columns), 36];
  const headings = columns.map(({ bot }, i) => {
    const heading = label(0, 0, shorten(bot, longestName), "start");
    heading.setAttribute("transform", `translate(${left + cellWidth * (i + 0.5)} ${top - 8}) rotate(-45)`);
    return heading;
  });
  const body = rows.map(({ bot }, row) => {
    const y = top + rowHeight * row;
    const cells = columns.flatMap(({ bot: opponent }, column) => {
      const [matchup, x] = [byBot.get(bot)?.get(opponent), left + cellWidth * column];
      if (!matchup) return [];
      const lead = scoreOf(matchup) - 0.5;
      const tint = `fill: var(--fill${lead >= 0 ? 1 : 2}); fill-opacity: ${(1.2 * Math.abs(lead)).toFixed(2)}`;
      return [svg("rect", { x, y, width: cellWidth - 2, height: rowHeight - 2, rx: 3, style: tint }), label(x + cellWidth / 2 - 1, y + rowHeight / 2 - 1, percent(matchup, 0), "middle")];
    });
    return svg("g", {}, label(left - 8, y + rowHeight / 2 - 1, shorten(bot, longestName), "end"), ...cells);
  });
  const size = { width: Math.max(480, left + cellWidth * columns.length + 0.72 * widthOfNames(columns)), height: top + rowHeight * rows.length + 16 };
  return figure({ title, subtitle: "Each cell is the row's score against the column, in percent.", ...size }, [...headings, ...body]);
}

/**
 * @param {string} bot
 * @param {PastRating[][]} versions the ratings of each
 */
export function ratingPicture(bot, versions) {
  const points = versions.flat();
  const [low, high] = eloRange(points);
  return lineFigure({
    title: `The rating of ${bot}`,
    subtitle: `Elo and its 95% interval${versions.length > 1 ? `, for versions ${versions.map((run) => run[0].version).join(", ")} in turn` : ""}`,
    xLabel: "Games played in all",
    xRange: [0, points[points.length - 1].games],
    yRange: [low - 1, high + 1],
    series: [{ name: bot, colour: "fill1", runs: versions.map((run) => trace(run, "elo")), bands: versions.map(bandOf) }],
  });
}

/**
 * @param {PastRating[]} run
 * @param {keyof import("./source.js").Rating} field
 */
export function trace(run, field) {
  return run.map((point) => [point.games, point[field]]);
}

/**
 * The outline of some ratings' intervals.
 * @param {PastRating[]} run
 */
export function bandOf(run) {
  const known = run.filter(hasInterval);
  return [...trace(known, "elo_high"), ...trace(known.toReversed(), "elo_low")];
}
