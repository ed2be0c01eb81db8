// The website's page for a newcomer: a starter, the limits, the game and its protocol.

import { count, html, number } from "../shared/dom.js";
import { moment } from "./format.js";
import { card, remark } from "./parts.js";

/** @import {Terms} from "./uploads.js" */
/**
 * @typedef {object} Rules
 * @property {{turns: number, turn_time_ns: number, first_turn_time_ns: number, strict: boolean, memory_bytes: number}} rules
 * @property {{language: string, strategy: string}[]} starters
 * @property {{uploads: number, challenges: number, minutes: number}} rates
 */

/**
 * @param {import("./served.js").ServedSource} source
 * @returns {import("./panel.js").View}
 */
export function rulesView(source) {
  return async ({ reader }) => {
    /** @type {Rules} */
    const { rules, starters, rates } = await source.ask("rules", {});
    return [startCard(starters, reader.terms), limitsCard(rules, rates, reader.terms), gameCard(rules), protocolCard(rules)];
  };
}

/**
 * Makes a list, in whose texts `this` is code.
 * @param {"ol" | "ul"} tag
 * @param {(string | false)[]} items
 */
function list(tag, items) {
  /** @param {string} text */
  const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  return html(tag, {}, ...items.map((text) => text !== false && html("li", {}, ...withCode(text))));
}

/** @type {Record<string, string>} */
const languageNames = { cpp: "C++", go: "Go", java: "Java", javascript: "JavaScript", python: "Python", rust: "Rust" };

/**
 * @param {Rules["starters"]} starters
 * @param {Terms | undefined} terms
 */
function startCard(starters, terms) {
  const links = starters.map(({ language, strategy }) =>
    html("a", { href: `api/starters/${language}.zip`, download: "" }, html("strong", {}, languageNames[language] ?? language), html("code", {}, strategy)),
  );
  const steps = list("ol", [
    "Sign in with the token that the organiser gave you, and upload the zip as it is. It then plays in the league.",
    "Unpack it, change its strategy, and zip the folder again.",
    "Press Try to have that built and checked while your ranked bot plays on, or Upload to make it your next version.",
    "On your page, have your bot or a trial challenge another to an unrated game, or download or go back to an earlier version.",
  ]);
  const about = remark("Each starter is a whole bot that plays by the rules. Its strategy is in the file that is named here.");
  return card("Getting started", about, html("div", { id: "starters" }, ...links), terms ? steps : remark("This site takes no uploads."));
}

/**
 * @param {Rules["rules"]} rules
 * @param {Rules["rates"]} rates
 * @param {Terms | undefined} terms
 */
function limitsCard({ turns, turn_time_ns, first_turn_time_ns, memory_bytes }, rates, terms) {
  /** @param {number} ns */
  const time = (ns) => (ns ? `${number(ns / 1e6)} ms` : "no limit");
  /** @param {number} bytes */
  const size = (bytes) => (bytes ? `${number(bytes / 2 ** 20)} MiB` : "no limit");
  const limits = {
    ...(terms && { Deadline: terms.deadline ? moment(terms.deadline) : "none" }),
    "A game": `up to ${count(turns, "turn")}`,
    "A turn": time(turn_time_ns),
    "Start-up and first turn": time(first_turn_time_ns),
    Memory: size(memory_bytes),
    ...(terms && { "An upload": size(terms.max_bytes) }),
  };
  const figures = Object.entries(limits).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
  const uploads = `Your newest upload that works is the one that plays. Count on no network, and on no files but its own. In ${rates.minutes} minutes
    you may make ${count(rates.uploads, "upload")}, as many trials, and ${count(rates.challenges, "challenge")}.`;
  return card("Limits", html("dl", { class: "figures" }, ...figures), terms !== undefined && html("p", {}, uploads));
}

/** @param {Rules["rules"]} rules */
function gameCard({ turns }) {
  return card(
    "The game",
    html("p", {}, "Two players send ships between planets, with no chance and nothing hidden. On each turn:"),
    list("ol", [
      "Both bots see the position, and give their orders at the same time.",
      "The ships leave. A trip takes the distance in turns, rounded up, and a fleet cannot turn back.",
      "Every fleet, including the new ones, moves a turn closer. Each planet that a player owns gains its growth in ships.",
      `Where fleets land, the ships are summed by owner, garrison included. The largest force takes the planet, less the second
        largest. If those two are equal, the old owner keeps it with no ships.`,
    ]),
    html("p", {}, `A player with no planet and no fleet has lost. After turn ${number(turns)}, the player with more ships wins. If both have as
      many, or both lose on one turn, it is a draw.`),
  );
}

/** @param {Rules["rules"]} rules */
function protocolCard({ strict }) {
  return card(
    "The protocol",
    html("p", {}, "A starter does this for you. On each turn, a bot reads a line for each planet and fleet on stdin:"),
    html("pre", {}, "P <x> <y> <owner> <ships> <growth>\nF <owner> <ships> <source> <destination> <trip length> <turns remaining>\ngo"),
    html("p", {}, "It answers on stdout with any number of orders, and flushes them:"),
    html("pre", {}, "<source> <destination> <ships>\ngo"),
    list("ul", [
      "Planets are numbered from 0, in the order of their lines. Owner 1 is always you, 2 is your opponent, and 0 is neutral.",
      "Print anything else on stderr. It is kept with each turn of the replay, where only you and the organiser see it.",
      "The variables `PLANETWARS_TURNS` and `PLANETWARS_TURN_MS` give the limits. Draw random choices from `PLANETWARS_SEED`.",
      "A bot forfeits if it exits or passes a limit, or if an order is not in whole numbers, names an unknown planet, or sends ships that it does not have.",
      strict && "The rules here are strict: any other line on stdout forfeits too, as does an order from a planet to itself.",
    ]),
  );
}
