// The standings and the win table.

import { html, number, svg } from "../shared/dom.js";
import { percent, tallyBy } from "./data.js";
import { gamesLink } from "./links.js";

/** @param {number} elo */
const signed = (elo) => (elo < 0 ? `−${-elo}` : `+${elo}`);

/** @param {import("./data.js").Summary} summary */
export function standingsTable({ standings, anchor }) {
  const [low, high] = [Math.min(...standings.map((s) => s.elo_low)), Math.max(...standings.map((s) => s.elo_high))];
  /** @param {number} elo */
  const x = (elo) => `${(100 * (elo - low)) / (high - low || 1)}%`;
  const rows = standings.map((s) => {
    const bar = svg(
      "svg",
      { role: "img", "aria-label": `${s.elo_low} to ${s.elo_high}` },
      svg("line", { class: "zero", x1: x(0), x2: x(0), y1: "-40%", y2: "140%" }),
      svg("line", { class: "interval", x1: x(s.elo_low), x2: x(s.elo_high), y1: "50%", y2: "50%" }),
      svg("circle", { cx: x(s.elo), cy: "50%", r: 4 }),
    );
    const results = /** @type {const} */ (["wins", "draws", "losses"]).map((result) =>
      html("td", { class: "wide" }, html("a", { href: gamesLink({ bot: s.bot, result }) }, number(s[result]))),
    );
    return html(
      "tr",
      {},
      html("td", { class: "dim" }, s.rank),
      html("td", { class: "text", title: s.bot }, html("a", { href: gamesLink({ bot: s.bot }) }, html("strong", {}, s.bot)), (s.version ?? 1) > 1 && html("span", { class: "dim" }, ` @${s.version}`)),
      ...results,
      html("td", {}, `${(100 * s.score).toFixed(1)}%`),
      html("td", {}, html("strong", {}, signed(s.elo)), s.provisional && "?"),
      html("td", { class: "bar" }, bar),
      html("td", { class: "dim wide" }, s.bot === anchor ? "anchor" : `${signed(s.elo_low)} to ${signed(s.elo_high)}`),
    );
  });
  const headings = [["#", ""], ["Bot", "text"], ["Wins", "wide"], ["Draws", "wide"], ["Losses", "wide"], ["Score", ""], ["Elo", ""], ["", ""], ["95% interval", "wide"]];
  return table(headings, html("tbody", {}, ...rows));
}

/**
 * @param {string[][]} headings the text and class of each
 * @param {HTMLElement} body
 */
export function table(headings, body) {
  return html("table", {}, html("thead", {}, html("tr", {}, ...headings.map(([text, style]) => html("th", { class: style }, text)))), body);
}

/**
 * The heat map of some games, whose cells link to them.
 * @param {import("./data.js").Standing[]} standings
 * @param {import("./data.js").Played[]} games
 * @param {string} [map] if the games are those of one map
 */
export function winTable(standings, games, map) {
  const mostWithNames = 10;
  const dense = standings.length > mostWithNames;
  /**
   * @param {string} bot
   * @param {string} opponent
   */
  const keyOf = (bot, opponent) => `${bot}\0${opponent}`;
  const tallies = tallyBy(games, keyOf);

  const rows = standings.map(({ bot }, row) => {
    const cells = standings.map(({ bot: opponent }) => {
      const tally = tallies.get(keyOf(bot, opponent));
      if (!tally) return html("td", {});
      const [score, record] = [percent(tally), `${tally.wins}–${tally.draws}–${tally.losses}`];
      const tint = `color-mix(in srgb, var(--fill${score >= 50 ? 1 : 2}) ${Math.round(1.2 * Math.abs(score - 50))}%, var(--page))`;
      const link = { href: gamesLink({ bot, opponent, map }), title: `${bot} against ${opponent}: ${record}` };
      return html("td", { style: `background: ${tint}` }, html("a", link, dense ? score.toFixed(0) : html("strong", {}, score.toFixed(0)), !dense && html("small", {}, record)));
    });
    return html("tr", {}, html("th", { class: "text", title: bot }, dense ? `${row + 1} ${bot}` : bot), ...cells);
  });
  const headings = standings.map(({ bot }, row) => html("th", { title: bot }, dense ? row + 1 : bot));
  return html("table", { class: dense ? "heat dense" : "heat" }, html("thead", {}, html("tr", {}, html("td", {}), ...headings)), html("tbody", {}, ...rows));
}
