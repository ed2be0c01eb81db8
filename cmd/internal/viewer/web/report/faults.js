import { count, html, lastWords } from "../shared/dom.js";
import { gamesLink, watchLink } from "./links.js";

/** @typedef {{game: import("./data.js").Played, fault: import("../shared/dom.js").Fault}} Forfeit */

/**
 * Lists who could not play, and each bot's forfeits by kind.
 * @param {import("./data.js").Report} report
 */
export function faultList(report) {
  /** @type {Map<string, Forfeit[]>} */
  const groups = new Map();
  for (const game of report.games) {
    for (const fault of game.faults) {
      const key = `${game.bots[fault.player - 1]}\0${fault.kind}`;
      const group = groups.get(key) ?? [];
      group.push({ game, fault });
      groups.set(key, group);
    }
  }
  const entries = [
    ...report.summary.absent.map(({ name, cause }) => problem(name, "did not play", cause)),
    ...report.summary.standings.map((s) => s.problem !== undefined && problem(s.bot, s.version ? `plays on with version ${s.version}, as a later one cannot` : "can no longer play", s.problem)).filter((entry) => entry !== false),
    ...[...groups.values()].sort((a, b) => b.length - a.length).map((group) => forfeitGroup(report, group)),
  ];
  return [html("h2", {}, "Faults"), ...entries, entries.length === 0 && html("p", { class: "dim" }, "No timeouts, crashes or illegal orders.")];
}

/**
 * @param {string} name
 * @param {string} what
 * @param {string} cause
 */
function problem(name, what, cause) {
  const summary = html("summary", {}, html("strong", {}, name), html("span", { class: "bad" }, ` ${what}: `), cause.split("\n")[0]);
  return html("details", {}, summary, html("pre", {}, cause));
}

/**
 * @param {import("./data.js").Report} report
 * @param {Forfeit[]} group
 */
function forfeitGroup(report, group) {
  const [{ game, fault }] = group;
  const bot = game.bots[fault.player - 1];
  const kind = html("span", { class: "bad" }, ` ${fault.kind.replace("_", " ")} in ${count(group.length, "game")}: `);
  return html(
    "details",
    {},
    html("summary", {}, html("strong", {}, bot), kind, fault.detail),
    html("p", {}, `First on turn ${fault.turn} of ${game.map}, against ${game.bots[2 - fault.player]}. `, watchLink(report, game, fault.turn)),
    ...lastWords(fault),
    html("p", {}, html("a", { href: gamesLink({ bot, result: "forfeits" }) }, "All its forfeits")),
  );
}
