import { count, html, number } from "../shared/dom.js";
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
    summary.name ? html("h1", {}, summary.name, " ", html("span", { class: "dim" }, kind)) : html("h1", {}, kind),
    html("p", { class: "dim", id: "summary" }, describeRun(summary)),
    html("div", { id: "warnings" }, ...summary.warnings.map((warning) => html("p", { class: "bad" }, warning))),
  ];
}

/** @param {import("./source.js").Summary} summary */
function describeRun({ games, maps, standings, absent, rules, finals }) {
  const clock = rules.turn_time_ns ? `of ${rules.turn_time_ns / 1e6} ms` : "with no clock";
  const entered = standings.length + absent.filter(({ cause }) => cause !== "retired").length;
  const bots = (entered > standings.length ? `${number(standings.length)} of ` : "") + count(entered, "bot");
  const field = games === 0 ? (finals?.hidden ? "No games are shown yet" : "No games yet") : `${count(games, "game")} between ${bots} on ${count(maps, "map")}`;
  return `${field}; up to ${count(rules.turns, "turn")} ${clock}${rules.strict ? ", strict rules" : ""}.`;
}
