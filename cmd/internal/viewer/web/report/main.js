import { byId, count, fill, html } from "../shared/dom.js";
import { runPage, unpack } from "../shared/load.js";
import { parseReport } from "./data.js";
import { faultList } from "./faults.js";
import { showGames } from "./games.js";
import { mapGallery } from "./maps.js";
import { standingsTable, winTable } from "./tables.js";

/** @param {import("./data.js").Summary} summary */
function describeRun({ games, maps, standings, rules }) {
  const clock = rules.turn_time_ns ? `of ${rules.turn_time_ns / 1e6} ms` : "with no clock";
  const field = `${count(games, "game")} between ${count(standings.length, "bot")} on ${count(maps, "map")}`;
  return `${field}; up to ${count(rules.turns, "turn")} ${clock}${rules.strict ? ", strict rules" : ""}.`;
}

/**
 * Says who had odds, was forgiven, or may have been wronged.
 * @param {import("./data.js").Standing} standing
 */
function describeClock({ bot, turn_time_ns, forgiven, doubtful }) {
  const notes = [];
  if (turn_time_ns) notes.push(` ${bot} had ${turn_time_ns / 1e6} ms a turn.`);
  if (forgiven) notes.push(` ${bot} was forgiven ${count(forgiven, "late turn")}.`);
  if (doubtful) notes.push(` ${bot} forfeited ${count(doubtful, "game")} in which the machine may have held it up.`);
  return notes.join("");
}

/** @param {import("./data.js").Summary} summary */
function describeScale({ elo_zero, standings }) {
  const mark = standings.some((s) => s.provisional) ? " ? marks a provisional rating: under 20 games, or an interval wider than ±100." : "";
  return `Elo 0 is ${elo_zero}. Each bar is a 95% interval.${mark}`;
}

await runPage(async () => {
  const report = parseReport(await unpack());
  const { standings } = report.summary;
  fill(byId("summary"), [describeRun(report.summary), ...standings.map(describeClock)]);
  fill(byId("warnings"), report.summary.warnings.map((warning) => html("p", { class: "bad" }, warning)));
  fill(byId("scale"), [describeScale(report.summary)]);
  fill(byId("standings"), [standingsTable(report.summary)]);
  fill(byId("wins"), [winTable(standings, report.games)]);
  fill(byId("faults"), faultList(report));
  fill(byId("maps"), mapGallery(report.arenas));

  const followURL = () => {
    showGames(report);
    if (location.hash) byId("games").scrollIntoView();
  };
  addEventListener("hashchange", followURL);
  // Following the link that is already in the URL fires no hashchange.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) setTimeout(followURL);
  });
  followURL();
});
