import { count, html } from "../shared/dom.js";
import { currentRoute } from "./links.js";

/**
 * Says what the folder is, on the page and in its title.
 * @type {import("./panel.js").View}
 */
export async function headingView({ source }) {
  const summary = await source.standings();
  const kind = `Planet Wars ${summary.finals ? "finals" : summary.league ? "league" : "tournament"}`;
  document.title = [currentRoute().entrant, summary.name, kind].filter((part) => part).join(" · ");
  return [
    html("h1", {}, summary.name, " ", html("span", { class: "dim" }, kind)),
    html("p", { class: "dim", id: "summary" }, describeRun(summary)),
    html("div", { id: "warnings" }, ...summary.warnings.map((warning) => html("p", { class: "bad" }, warning))),
  ];
}

/** @param {import("./source.js").Summary} summary */
function describeRun({ games, maps, standings, rules, finals }) {
  const clock = rules.turn_time_ns ? `of ${rules.turn_time_ns / 1e6} ms` : "with no clock";
  const field = games === 0 ? (finals?.hidden ? "No games are shown yet" : "No games yet") : `${count(games, "game")} between ${count(standings.length, "bot")} on ${count(maps, "map")}`;
  return `${field}; up to ${count(rules.turns, "turn")} ${clock}${rules.strict ? ", strict rules" : ""}.`;
}
