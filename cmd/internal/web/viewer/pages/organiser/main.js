// The organiser's page. It has the sign-in of the front page, which is beside it.

import { byId, fill, html } from "../shared/dom.js";
import { runPage, Unavailable } from "../shared/load.js";
import { forgetToken, pageToken, Refusal, reloadForNewReader, requestJSON } from "../shared/session.js";
import { sentenceOf } from "../report/format.js";
import { ask, download, tokenFor, warningsOf, whenUsed } from "./api.js";
import { PeopleList } from "./people.js";
import { PersonDialog } from "./person.js";
import { exactly } from "./time.js";

/** @import {Course} from "./api.js" */

const signIn = "This page is the organiser's. Sign in beside the results, with the token from: planetwars league token DIR --organiser";

/** @returns {Promise<[Course, {name: string}]>} */
async function load() {
  if (!pageToken) throw new Unavailable(signIn);
  return Promise.all([ask("GET", "people"), requestJSON("api/standings")]).catch((error) => {
    throw new Unavailable(error instanceof Refusal && error.status < 500 ? signIn : sentenceOf(error));
  });
}

/** @param {string} name of the folder */
function offerGradebook(name) {
  const format = /** @type {HTMLSelectElement} */ (byId("format"));
  const points = /** @type {HTMLInputElement} */ (byId("points"));
  const askForPoints = () => (byId("out-of").hidden = points.disabled = !["canvas", "moodle"].includes(format.value));
  askForPoints();
  format.addEventListener("change", askForPoints);
  whenUsed(byId("gradebook"), async () => {
    const fileName = `${name}-${points.disabled ? "gradebook" : format.value}.csv`;
    return download(fileName, await ask("GET", "gradebook", { format: format.value, ...(!points.disabled && { points: points.value }) }));
  });
}

/**
 * @param {string} name of the folder
 * @param {() => Promise<void>} refresh
 */
function offerTokens(name, refresh) {
  const newcomer = /** @type {HTMLInputElement} */ (byId("newcomer"));
  whenUsed(byId("sheet"), async () => download(`${name}-tokens.csv`, await ask("POST", "tokens").finally(refresh)));
  whenUsed(byId("admit"), async () => {
    const holder = newcomer.value.trim();
    /** @type {{token: string, remarks?: string[]}} */
    const { token, remarks = [] } = await ask("POST", "people", { name: holder }).finally(refresh);
    newcomer.value = "";
    return [...remarks.map((remark) => html("p", {}, remark)), tokenFor(holder, token)];
  });
}

async function run() {
  reloadForNewReader();
  const [first, { name }] = await load();
  let [course, refreshes] = [first, 0];
  const list = new PeopleList((handle) => dialog.open(course, handle));
  const dialog = new PersonDialog(refresh, (handle) => list.focus(handle));

  function draw() {
    document.body.classList.toggle("read-only", !course.editable);
    byId("read-only").hidden = course.editable;
    fill(byId("deadline"), [course.deadline ? `The deadline is ${exactly(course.deadline)}.` : "There is no deadline."]);
    fill(byId("warnings"), warningsOf(course.warnings));
    list.draw(course.people);
    dialog.draw(course);
  }

  /** It never fails, so that a new token is shown whatever follows. */
  async function refresh() {
    const turn = ++refreshes;
    try {
      const latest = await ask("GET", "people");
      if (turn !== refreshes) return; // a later one knows more
      course = latest;
      draw();
    } catch (error) {
      fill(byId("warnings"), [html("p", { class: "bad" }, `${sentenceOf(error)} This page may be out of date.`)]);
    }
  }

  document.title = `Organiser · ${name} · Planet Wars`;
  fill(byId("name"), [name]);
  byId("sign-out").addEventListener("click", () => {
    forgetToken();
    location.assign(".");
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  offerGradebook(name);
  offerTokens(name, refresh);
  draw();
}

await runPage(run, ".");
