import { html, svg } from "../shared/dom.js";
import { describeFinals, tieOf } from "./finals.js";
import { clockNotes, eloRange, hasInterval, interval, percent, signed } from "./format.js";
import { botLink } from "./links.js";
import { card, remark, resultLinks, table } from "./parts.js";
import { saveControl, standingsPicture } from "./pictures.js";

/** @import {Standing, Summary} from "./source.js" */

/** @type {import("./panel.js").View} */
export async function standingsView({ source, reader }, lists) {
  const summary = await source.standings();
  if (summary.finals?.hidden && summary.games === 0) return [card("Standings", html("p", { class: "dim", id: "unrevealed" }, "They are not yet revealed."))];
  if (summary.standings.length === 0) return [card("Standings", remark("No bot has a rank yet."), retirements(summary))];
  const standings = lists.steady("standings", summary.standings, (s) => s.bot);
  const clocks = standings.flatMap((s) => clockNotes(s).flatMap((note) => [botLink(s.bot), ` ${note}. `]));
  return [
    card(
      "Standings",
      saveControl("standings", () => standingsPicture(`The standings of ${summary.name}`, summary.elo_zero, summary.standings)),
      standingsTable(standings, reader.bot),
      summary.finals !== undefined && html("p", { class: "dim", id: "finals" }, describeFinals(summary)),
      html("p", { class: "dim", id: "scale" }, describeScale(summary.elo_zero, standings)),
      clocks.length > 0 && html("p", { class: "dim", id: "clocks" }, ...clocks),
      retirements(summary),
    ),
  ];
}

/**
 * @param {string} zero what Elo 0 is
 * @param {Standing[]} standings
 */
export function describeScale(zero, standings) {
  const mark = standings.some((s) => s.provisional) ? " ? marks a provisional rating: under 20 games, or an interval wider than ±100." : "";
  return `Elo 0 is ${zero}.${mark}`;
}

/** @param {Summary} summary */
function retirements({ former = [] }) {
  const retired = former.filter((s) => !s.bot.endsWith(`@${s.version}`));
  return retired.length > 0 && remark("Retired: ", ...retired.flatMap((s, i) => [i > 0 && ", ", botLink(s.bot)]));
}

/**
 * @param {Standing[]} standings
 * @param {string} [ownBot]
 */
export function standingsTable(standings, ownBot) {
  const columns = { rank: "#", name: "Bot", wins: "Wins", draws: "Draws", losses: "Losses", score: "Score", elo: "Elo", bar: "", interval: "95% interval" };
  const range = eloRange(standings);
  const rows = standings.map((s) => ({
    key: s.bot,
    own: s.bot === ownBot,
    cells: [
      s.rank ?? "–",
      [botLink(s.bot), versionMark(s), s.bot === ownBot && html("span", { class: "badge" }, "you"), ...(tieOf(s) ? [" ", html("span", { class: "dim tie" }, tieOf(s))] : [])],
      ...resultLinks(s, { bot: s.bot }, { tabindex: "-1" }), // the keyboard has these on the bot's page
      `${percent(s, 1)}%`,
      [html("strong", {}, signed(s.elo)), s.provisional && "?"],
      ratingBar(s, range),
      interval(s),
    ],
  }));
  return table("standings", columns, rows);
}

/** @param {Standing} standing */
function versionMark({ bot, version = 1 }) {
  return version > 1 && !bot.endsWith(`@${version}`) && html("span", { class: "dim" }, ` @${version}`);
}

/**
 * @param {Standing} s
 * @param {number[]} range of the bars' common scale
 */
function ratingBar(s, [low, high]) {
  /** @param {number} elo */
  const x = (elo) => `${high > low ? ((100 * (elo - low)) / (high - low)).toFixed(2) : 50}%`;
  return svg(
    "svg",
    { "aria-hidden": "true" },
    low <= 0 && high >= 0 && svg("line", { class: "zero", x1: x(0), x2: x(0), y1: "-40%", y2: "140%" }),
    hasInterval(s) && svg("line", { class: "span", x1: x(s.elo_low), x2: x(s.elo_high), y1: "50%", y2: "50%" }),
    svg("circle", { class: hasInterval(s) ? "dot" : "dot unsure", cx: x(s.elo), cy: "50%", r: 4 }),
  );
}
