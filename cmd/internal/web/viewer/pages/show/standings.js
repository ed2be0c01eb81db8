// The standings, from last to first. A place that is not sure is shown only as its range.

import { count, html } from "../shared/dom.js";
import { fitted, titleCard } from "./slides.js";

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {string} figure the score or rating by which it is ranked
 * @property {number} best the best place that it could have
 * @property {number} worst which is the same, unless it is in a tie
 */

const rowsOnAScreen = 10;

/**
 * The best screenful comes a rank at a time, and each of the others at once.
 * @param {Standing[]} standings the best first
 */
export function standingsSlides(standings) {
  const [top, ...rest] = screenfuls(groupsOf(standings));
  const [leaders, ...runnersUp] = top;
  const isWon = leaders.length === 1 && leaders[0].worst === 1;
  return [
    titleCard("", "The standings", "from last to first"),
    ...rest.map((groups) => board(groups, 0, groups.length)).toReversed(),
    ...runnersUp.map((_, i) => board(top, i + 1, i + 2)).toReversed(),
    isWon ? titleCard("The winner", leaders[0].name, `of ${count(standings.length, "bot")}`) : board([leaders], 0, 1, "A tie at the top"),
    ...(runnersUp.length > 0 ? [board(top, 0, 0)] : []),
  ];
}

/**
 * Groups those who are revealed together: all down to the last who could be first, and then each rank.
 * @param {Standing[]} standings
 */
function groupsOf(standings) {
  const lastLeader = standings.findLast(({ best }) => best === 1) ?? standings[0];
  /** @type {Standing[][]} */
  const groups = [[]];
  for (const [i, standing] of standings.entries()) {
    if (standing.rank > lastLeader.rank && standing.rank !== standings[i - 1].rank) groups.push([]);
    groups[groups.length - 1].push(standing);
  }
  return groups;
}

/**
 * Fills screens with whole groups. One that is too large for a screen gets one to itself.
 * @param {Standing[][]} groups
 */
function screenfuls(groups) {
  /** @type {Standing[][][]} */
  const screens = [];
  for (const group of groups) {
    const last = screens.at(-1);
    if (last && last.flat().length + group.length <= rowsOnAScreen) last.push(group);
    else screens.push([group]);
  }
  return screens;
}

/**
 * @param {Standing[][]} groups
 * @param {number} firstNew the groups before it are still blank
 * @param {number} firstOld the groups before it arrive one by one, from the bottom
 */
function board(groups, firstNew, firstOld, heading = "The standings") {
  const items = groups.flatMap((group, i) => group.map((standing) => {
    if (i < firstNew) return html("li", {});
    return html("li", i < firstOld ? { class: "new", style: `--after: ${firstOld - 1 - i}` } : {}, row(standing));
  }));
  const columns = items.length > rowsOnAScreen ? Math.ceil(Math.sqrt(items.length / 7)) : 1;
  const shape = `--columns: ${columns}; --rows: ${Math.ceil(items.length / columns)}`;
  return html("section", { class: "standings" }, html("h1", {}, heading), html("ol", { style: shape }, ...items));
}

/** @param {Standing} standing */
function row({ name, figure, best, worst }) {
  const isTied = best < worst;
  return html("div", {}, html("b", {}, isTied ? `${best}–${worst}` : best), fitted("p", {}, name), html("em", {}, isTied ? "tie" : ""), html("small", { class: "dim" }, figure));
}
