// The parts of an entrant's page that only they have: their versions and their challenges.

import { count, html } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { request, requestJSON } from "../shared/session.js";
import { moment, sentenceOf } from "./format.js";
import { Panel } from "./panel.js";
import { card, remark } from "./parts.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Lists, Scene} from "./panel.js" */
/** @import {ServedSource} from "./served.js" */
/** @typedef {{version: number, plays: boolean, time?: string, upload?: string}} Version */
/** @typedef {{id: string, bots: string[], asked: string, state: string, summary: string}} Challenge */
/**
 * @typedef {object} Challenges
 * @property {Challenge[]} challenges
 * @property {{name: string, bundled: boolean}[]} opponents
 * @property {number} [version] the reader's that plays
 * @property {import("./upload_list.js").Upload[]} trials
 */

/**
 * Makes a panel that is empty on anyone else's page. A button with data-act calls that action,
 * and the view is then given any refusal to show.
 * @param {string} id
 * @param {(scene: Scene, refusal: Child, lists: Lists) => Promise<Child>} view
 * @param {Record<string, (button: HTMLButtonElement) => Promise<unknown>>} actions
 */
function ownPanel(id, view, actions) {
  let refusal = "";
  /** @type {import("./panel.js").View} */
  const draw = async (scene, lists) => {
    if (scene.route.entrant !== scene.reader.bot) return [];
    return [await view(scene, html("p", { class: "bad refusal", role: "alert" }, refusal || false), lists)];
  };
  const panel = new Panel(id, draw, (route) => route.entrant);
  panel.element.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || !target.dataset.act) return;
    target.focus(); // a panel stays still while its menu has the focus
    refusal = await actions[target.dataset.act](target).then(() => "", sentenceOf);
    await panel.draw();
  });
  return panel;
}

export function versionsPanel() {
  return ownPanel(
    "own-versions",
    async ({ reader: { terms } }, refusal, lists) => {
      /** @type {{versions: Version[]}} */
      const { versions } = await requestJSON("api/versions");
      const mayChoose = terms !== undefined && terms.open && !terms.barred;
      const shown = versions.slice(0, lists.length("own", 5));
      const rows = shown.map((version) => versionRow(version, mayChoose));
      return versions.length > 0 && card("Your versions", refusal, html("div", {}, ...rows), lists.moreButton("own", versions.length - shown.length));
    },
    {
      choose: ({ value }) => request(`api/choice?version=${value}`, { method: "POST" }),
      download: ({ value }) => download(`api/versions/${value}/file`),
    },
  );
}

/**
 * @param {Version} version
 * @param {boolean} mayChoose
 */
function versionRow({ version, plays, time, upload }, mayChoose) {
  /** @type {(act: string, text: string) => Child} */
  const button = (act, text) => html("button", { "data-act": act, value: String(version) }, text);
  return html(
    "div",
    { class: "own-row", "data-key": String(version) },
    html("p", {}, html("strong", {}, `Version ${version}`), plays && html("span", { class: "badge" }, "plays"), html("span", { class: "dim" }, time ? ` ${moment(time)}` : "")),
    mayChoose && !plays && button("choose", "Play this one"),
    upload ? button("download", "Download") : html("span", { class: "dim" }, "not uploaded here"),
  );
}

/** @param {ServedSource} source */
export function challengesPanel(source) {
  /** @type {Record<string, string>} by menu, the query that is chosen, which a redrawing would otherwise reset */
  const chosen = {};
  /** @type {(menu: string, query: Record<string, string>, text: string) => Child} */
  const option = (menu, query, text) => {
    const value = String(new URLSearchParams(query));
    return html("option", { value, ...(value === chosen[menu] && { selected: "" }) }, text);
  };

  /** @type {(answer: Challenges) => Child} */
  const controls = ({ opponents, version, trials }) => {
    /** @type {(label: string, kind: "opponent" | "bundled") => Child} */
    const group = (label, kind) => {
      const listed = opponents.filter(({ bundled }) => bundled === (kind === "bundled"));
      return listed.length > 0 && html("optgroup", { label }, ...listed.map(({ name }) => option("opponent", { [kind]: name }, name)));
    };
    const own = trials.map(({ id, file, received }) => option("own", { trial: id }, `Trial of ${file}, ${moment(received)}`));
    return html(
      "p",
      { class: "controls" },
      html("select", { name: "own", "aria-label": "Your bot" }, version !== undefined && option("own", {}, `Your version ${version}`), ...own),
      "against",
      html("select", { name: "opponent", "aria-label": "Opponent" }, group("In the league", "opponent"), group("Bundled bots", "bundled")),
      html("button", { "data-act": "challenge" }, "Challenge"),
    );
  };

  const panel = ownPanel(
    "challenges",
    async ({ reader: { terms } }, refusal) => {
      if (!terms || terms.barred) return false;
      panel.isStale = true; // trials and challenges end without a new revision, so every poll asks again
      /** @type {[Challenges, import("./rules.js").Rules]} */
      const [answer, { rates }] = await Promise.all([requestJSON("api/challenges"), source.ask("rules", {})]);
      if (!answer.version && answer.trials.length === 0) return false;
      const about = `One unrated game on a fresh map, which is listed only here. You may ask for ${count(rates.challenges, "game")} in ${rates.minutes} minutes.`;
      return card("Challenge a bot", remark(about), controls(answer), refusal, html("div", {}, ...answer.challenges.map(challengeRow)));
    },
    {
      challenge: () => {
        const queries = [...panel.element.querySelectorAll("select")].map(({ value }) => value);
        return request(`api/challenges?${queries.join("&")}`, { method: "POST" });
      },
    },
  );
  panel.element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) chosen[target.name] = target.value;
  });
  return panel;
}

/** @param {Challenge} challenge */
function challengeRow({ id, bots, asked, state, summary }) {
  return html(
    "div",
    { class: "own-row", "data-key": id, "data-state": state },
    html("p", {}, html("strong", {}, bots.join(" vs ")), html("span", { class: "dim" }, ` ${moment(asked)}`), html("br", {}), html("span", { class: state === "failed" ? "bad" : "" }, summary)),
    state === "played" && html("a", { class: "watch", href: `game#game=${id}` }, "Watch"),
  );
}
