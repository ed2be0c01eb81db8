// The parts of an entrant's page.

import { count, html, number } from "../shared/dom.js";
import { isPassing, Refusal } from "../shared/session.js";
import { ratingChart } from "./chart.js";
import { causeList, describeProblem } from "./faults.js";
import { tieOf } from "./finals.js";
import { clockNotes, interval, moment, percent, signed } from "./format.js";
import { gameList } from "./games.js";
import { botLink, gamesAddress } from "./links.js";
import { mapGallery } from "./maps.js";
import { fold } from "./paper.js";
import { card, remark, resultLinks, table } from "./parts.js";
import { saveControl, standingsPicture, winsPicture } from "./pictures.js";
import { describeScale, standingsTable } from "./standings.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Lists, Scene, View} from "./panel.js" */
/** @import {Entrant, Standing, Student} from "./source.js" */

/** @type {View} */
export async function profileView({ source, route, reader }) {
  const isOwn = route.entrant === reader.bot;
  const found = source.entrant(route.entrant).catch((error) => {
    if (!isOwn || !(error instanceof Refusal && error.status === 404)) throw error;
  });
  const [entrant, { elo_zero }] = await Promise.all([found, source.standings()]);
  if (!entrant || (isOwn && entrant.problem === "handed in nothing")) {
    return [card(route.entrant, html("p", {}, "You have no bot here yet. ", html("a", { href: "#rules" }, "Read the rules, and get a starter.")))];
  }
  const { bot, standing, ranked, problem, student } = entrant;
  const profile = card(
    bot,
    bot === reader.bot && html("p", {}, html("span", { class: "badge" }, "your bot")),
    student !== undefined && html("p", { id: "student" }, describeStudent(student)),
    standing !== null && figures(standing, ranked),
    standing !== null && remark(describeScale(elo_zero, [standing]), ...clockNotes(standing).map((note) => ` It ${note}.`)),
    Boolean(problem || !standing) && html("p", { class: "bad" }, `It ${describeProblem(standing)}${problem ? ":" : "."}`),
    problem ? html("pre", {}, problem) : false,
  );
  return [profile];
}

/** @param {Student} student */
function describeStudent({ full_name, roster_id, alias, platform, platform_id, late, source, time, members = [] }) {
  const origin = source && `this version from: ${source}${time ? `, ${moment(time)}` : ""}`;
  const facts = [full_name, ...members.map((member) => member.full_name ?? member.roster_id), roster_id && `ID ${roster_id}`, alias && `alias ${alias}`, platform_id && `${platform ?? "platform"} ID ${platform_id}`, origin, late && "handed in late"];
  return `Student (private): ${facts.filter((fact) => fact).join(" · ")}`;
}

/**
 * @param {Standing} s
 * @param {number} ranked
 */
function figures(s, ranked) {
  const [wins, draws, losses] = resultLinks(s, { bot: s.bot });
  /** @type {Record<string, Child>} */
  const facts = {
    Rank: s.rank ? `${number(s.rank)} of ${number(ranked)}${tieOf(s) && ` (${tieOf(s)})`}` : "no longer plays",
    Elo: signed(s.elo) + (s.provisional ? "?" : ""),
    "95% interval": interval(s),
    Score: `${percent(s, 1)}%`,
    Games: html("a", { href: gamesAddress({ bot: s.bot }) }, number(s.games)),
    Wins: wins,
    Draws: draws,
    Losses: losses,
  };
  return html("dl", { class: "figures" }, ...Object.entries(facts).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

/**
 * Makes a view that is empty unless the entrant is known. The profile says if it is not.
 * @param {(entrant: Entrant, source: Scene["source"], lists: Lists) => Promise<Child>} draw
 * @returns {View}
 */
function entrantView(draw) {
  return async ({ source, route }, lists) => {
    const entrant = await source.entrant(route.entrant).catch((error) => {
      if (isPassing(error)) throw error;
    });
    return entrant ? [await draw(entrant, source, lists)] : [];
  };
}

export const historyView = entrantView(async ({ bot, history }) => {
  if (history.length === 0) return false;
  return card("Rating over time", remark("Elo and its 95% interval, by how many games had been played in all."), ...ratingChart(bot, history));
});

export const versionsView = entrantView(async ({ bot, versions }, source) => {
  if (versions.every((version) => version.bot === bot)) return false;
  const { elo_zero } = await source.standings();
  return card("Versions", saveControl(`versions of ${bot}`, () => standingsPicture(`The versions of ${bot}`, elo_zero, versions)), standingsTable(versions));
});

export const forfeitsView = entrantView(async ({ standing, faults }, _, lists) => {
  return standing !== null && card("Forfeits", ...causeList(faults, lists));
});

export const opponentsView = entrantView(async ({ bot, standing }, source, lists) => {
  if (!standing) return false;
  const { win_table } = await source.wins({ bot });
  const drawn = lists.steady("opponents", win_table, (matchup) => matchup.opponent);
  const shown = drawn.slice(0, lists.length("opponents", 60));
  const rows = drawn.map((matchup) => {
    const filter = { bot, opponent: matchup.opponent };
    const score = html("a", { href: gamesAddress(filter) }, `${percent(matchup, 1)}%`);
    const meter = html("div", { class: "meter", style: `--score: ${percent(matchup, 1)}%` });
    return { key: matchup.opponent, cells: [botLink(matchup.opponent), ...resultLinks(matchup, filter, { tabindex: "-1" }), score, meter] };
  });
  const columns = { name: "Opponent", wins: "Wins", draws: "Draws", losses: "Losses", score: "Score", bar: "" };
  const key = remark(`Its results against ${count(win_table.length, "opponent")}, in the order of the standings.`);
  const axes = { rows: [{ bot }], columns: shown.map((matchup) => ({ bot: matchup.opponent })) };
  const byOpponent = new Map(shown.map((matchup) => [matchup.opponent, matchup]));
  const save = shown.length > 0 && saveControl(`opponents of ${bot}`, () => winsPicture(`${bot} by opponent`, axes, new Map([[bot, byOpponent]])));
  const list = table("opponents", columns, rows);
  return card("By opponent", save, key, list, ...fold(lists, "opponents", [...list.tBodies[0].rows], { shown: shown.length, total: drawn.length }));
});

export const ownMapsView = entrantView(async ({ bot, standing }, source, lists) => {
  return standing !== null && card("By map", await mapGallery(source, lists, bot));
});

export const lossesView = entrantView(async ({ bot, standing }, source, lists) => {
  return standing !== null && card("Losses to watch", ...(await gameList(source, lists, { bot, result: "losses" }, 10)));
});
