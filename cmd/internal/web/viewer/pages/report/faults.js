import { count, html, lastWords } from "../shared/dom.js";
import { isServed } from "../shared/session.js";
import { inWords } from "./format.js";
import { botLink, gamesAddress } from "./links.js";
import { fold } from "./paper.js";
import { card, remark } from "./parts.js";
import { longestList } from "./source.js";
import { watchLink } from "./watch.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Cause, Standing} from "./source.js" */

/**
 * Lists the causes of forfeits, and who cannot play.
 * @type {import("./panel.js").View}
 */
export async function faultsView({ source }, lists) {
  const [{ standings, absent }, { faults }] = await Promise.all([source.standings(), source.faults()]);
  const missing = absent.filter(({ cause }) => cause === "handed in nothing");
  const problems = [
    ...standings.flatMap((s) => (s.problem ? [{ name: s.bot, what: describeProblem(s), cause: s.problem }] : [])),
    ...absent.filter((entrant) => !missing.includes(entrant)).map(({ name, cause }) => ({ name, what: describeProblem(null), cause })),
  ];
  return [
    card(
      "Faults",
      html("div", {}, ...causeList(faults, lists)),
      problems.length > 0 && html("div", {}, ...entryList(lists, "problems", problems, (problem) => problem.name, problemEntry)),
      missing.length > 0 && remark(`Handed in nothing: ${missing.map(({ name }) => name).join(", ")}`),
    ),
  ];
}

/**
 * @template T
 * @param {import("./panel.js").Lists} lists
 * @param {string} name
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => Element} draw
 */
function entryList(lists, name, items, keyOf, draw) {
  const shown = lists.length(name, 20);
  const entries = lists.steady(name, items.slice(0, Math.max(shown, longestList)), keyOf).map(draw);
  return [html("div", { class: "entries" }, ...entries), ...fold(lists, name, entries, { shown, total: items.length })];
}

/**
 * What to say after the name of a bot that has a problem.
 * @param {Standing | null} standing
 */
export function describeProblem(standing) {
  if (!standing) return "has no rank";
  return standing.version ? `plays on with version ${standing.version}, as a later one cannot` : "can no longer play";
}

/** @param {{name: string, what: string, cause: string}} problem */
function problemEntry({ name, what, cause }) {
  const headline = [html("span", { class: "bad" }, what), cause !== "" && `: ${cause.split("\n")[0]}`];
  return faultEntry(name, name, headline, [cause !== "" && html("pre", {}, cause)]);
}

/**
 * The name stands beside the details, so that a click on those only ever opens them.
 * @param {string} key
 * @param {string} bot
 * @param {Child[]} headline
 * @param {Child[]} body
 */
function faultEntry(key, bot, headline, body) {
  return html("div", { class: "entry", "data-key": key }, botLink(bot), html("details", {}, html("summary", {}, ...headline), ...body));
}

/**
 * @param {Cause[]} causes
 * @param {import("./panel.js").Lists} lists
 */
export function causeList(causes, lists) {
  if (causes.length === 0) return [remark("No timeouts, crashes or illegal orders.")];
  return entryList(lists, "causes", causes, keyOfCause, (cause) => causeEntry(cause, causes));
}

/** @param {Cause} cause */
function keyOfCause({ game, fault }) {
  return `${game.id} ${fault.player}`;
}

/**
 * @param {Cause} cause
 * @param {Cause[]} causes all of them
 */
function causeEntry(cause, causes) {
  const { bot, games, game, fault, withheld, mixed } = cause;
  const alike = causes.filter((other) => other !== cause && other.bot === bot && other.fault.kind === fault.kind);
  const clue = fault.kind === "crash" && !mixed ? tellingLine(cause, alike) : undefined;
  const headline = [
    html("span", { class: "bad" }, `${inWords(fault.kind)} in ${count(games, "game")}: `),
    mixed ? `various other causes, such as ${fault.detail}` : fault.detail,
    clue !== undefined && html("code", {}, clue),
  ];
  return faultEntry(keyOfCause(cause), bot, headline, [
    html("p", {}, `First on turn ${fault.turn} of ${game.map}, against `, botLink(game.bots[2 - fault.player]), ". ", watchLink(game, fault.turn)),
    ...lastWords(fault),
    withheld === true && remark(whoSeesOutput()),
    html("p", {}, html("a", { href: gamesAddress({ bot, result: "forfeits" }) }, "All its forfeits")),
  ]);
}

function whoSeesOutput() {
  if (isServed) return "Its output is private. Its author and the organiser can see it here, once signed in.";
  return "Its output is private. The organiser can see it, with planetwars report DIR --bot NAME.";
}

/** @param {string} output */
function withoutColours(output) {
  // eslint-disable-next-line no-control-regex -- a terminal's codes start with the escape character
  return output.replace(/\x1b(\[[0-?]*[@-~]|\(B)/g, "");
}

/**
 * Picks the line of a crash's stderr that best tells it from some others: of the lines
 * that the fewest of them share, the last that names an error, or else the last.
 * @param {Cause} cause
 * @param {Cause[]} others
 */
function tellingLine(cause, others) {
  /** @param {Cause} cause */
  const linesOf = ({ fault }) => withoutColours(fault.stderr ?? "").split("\n").map((line) => line.trim()).filter((line) => line !== "");
  /** @param {string} line */
  const shapeOf = (line) => line.replace(/\d+/g, "0");
  const otherShapes = others.map((other) => new Set(linesOf(other).map(shapeOf)));
  const lines = linesOf(cause);
  const sharers = lines.map((line) => otherShapes.filter((shapes) => shapes.has(shapeOf(line))).length);
  const fewest = Math.min(...sharers);
  const rarest = lines.filter((_, i) => sharers[i] === fewest);
  return rarest.findLast((line) => /(error|exception)\b.*:|^panic|fatal|assert/i.test(line)) ?? rarest.at(-1);
}
