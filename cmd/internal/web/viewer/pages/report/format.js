// Numbers as the terminal prints them.

import { count, number } from "../shared/dom.js";
import { scoreOf } from "./source.js";

/** @import {Rating, Standing, Tally} from "./source.js" */

/**
 * A score in percent. Go rounds an exact tie to even, where toFixed would round it up.
 * @param {Tally} tally
 * @param {number} decimals
 */
export function percent(tally, decimals) {
  const value = 100 * scoreOf(tally);
  const isTie = (value * 2 ** (decimals + 1)) % 2 === 1;
  if (!isTie) return value.toFixed(decimals);
  const scale = 10 ** decimals;
  return ((2 * Math.round((value * scale) / 2)) / scale).toFixed(decimals);
}

/** @param {Tally} tally */
export function record({ wins, draws, losses }) {
  return [wins, draws, losses].map(number).join("–");
}

/** @param {number} elo */
export function signed(elo) {
  return elo < 0 ? `−${-elo}` : `+${elo}`;
}

/**
 * Only a bot that no games link with Elo 0 has no meaningful interval.
 * @param {Rating} rating
 */
export function hasInterval({ elo_low, elo_high }) {
  const widestMeaningful = 10_000;
  return elo_high - elo_low <= widestMeaningful;
}

/** @param {Rating} rating */
export function interval(rating) {
  if (rating.elo_low === rating.elo_high) return "anchor";
  return hasInterval(rating) ? `${signed(rating.elo_low)} to ${signed(rating.elo_high)}` : "unknown";
}

/**
 * The lowest and highest Elo that a picture of some ratings must hold.
 * @param {Rating[]} ratings
 */
export function eloRange(ratings) {
  const marks = ratings.flatMap((rating) => (hasInterval(rating) ? [rating.elo_low, rating.elo_high] : [rating.elo]));
  return [Math.min(...marks), Math.max(...marks)];
}

/** @param {string} name of a kind of fault or ending, as JSON has it */
export function inWords(name) {
  return name.replaceAll("_", " ");
}

/**
 * What to say after a bot's name if it learns, had odds, was forgiven, or may have been wronged.
 * @param {Standing} standing
 */
export function clockNotes({ learns, turn_time_ns, forgiven, doubtful }) {
  const notes = [];
  if (learns) notes.push("learns from game to game, so its results depend on their order");
  if (turn_time_ns) notes.push(`had ${turn_time_ns / 1e6} ms a turn`);
  if (forgiven) notes.push(`was forgiven ${count(forgiven, "late turn")}`);
  if (doubtful) notes.push(`forfeited ${count(doubtful, "game")} in which the machine may have held it up`);
  return notes;
}

/**
 * Makes a sentence of an error.
 * @param {unknown} error
 */
export function sentenceOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/**
 * A time in the reader's own zone, which it names.
 * @param {string} time in RFC 3339
 */
export function moment(time) {
  return new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
}
