// The standings, from last to first. A place that is not sure is called a tie.

import { count, html, number } from "../shared/dom.js";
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
const podium = 3;

/**
 * The best screenful comes a rank at a time, and each of the others at once.
 * @param {Standing[]} standings the best first
 */
export function standingsSlides(standings) {
  // The screens are about equal, and the lower are filled from the bottom, so that the last place is not shown alone.
  const rows = Math.ceil(standings.length / Math.ceil(standings.length / rowsOnAScreen));
  const groups = groupsOf(standings);
  const [top] = screenfuls(groups, rows);
  const rest = screenfuls(groups.slice(top.length).toReversed(), rows);
  const [leaders, ...runnersUp] = top;
  const contenders = standings.filter(({ best }) => best === 1).length;
  const noWinner = contenders > 1 ? `A tie: any of ${number(contenders)} could be first` : "A tie: first place is not sure";
  const isWon = leaders[0].worst === 1;
  return [
    titleCard("", "The standings", "from last to first"),
    ...rest.map((screen) => board(screen.toReversed(), 0, screen.length)),
    ...runnersUp.map((_, i) => board(top, i + 1, i + 2)).toReversed(),
    isWon ? titleCard("The winner", leaders[0].name, `of ${count(standings.length, "bot")}`) : board([leaders], 0, 1, noWinner),
    ...(runnersUp.length > 0 ? [board(top, 0, 0)] : []),
  ];
}

/**
 * Groups those who are revealed together: those on the podium who could be first, and then each rank.
 * @param {Standing[]} standings
 */
function groupsOf(standings) {
  const lastLeader = standings.findLast(({ rank, best }) => best === 1 && rank <= podium) ?? standings[0];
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
 * @param {number} rows
 */
function screenfuls(groups, rows) {
  /** @type {Standing[][][]} */
  const screens = [];
  for (const group of groups) {
    const last = screens.at(-1);
    if (last && last.flat().length + group.length <= rows) last.push(group);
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
function row({ rank, name, figure, best, worst }) {
  return html("div", {}, html("b", {}, rank), fitted("p", {}, name), html("em", {}, best < worst ? `tie, ${best}–${worst}` : ""), html("small", { class: "dim" }, figure));
}
