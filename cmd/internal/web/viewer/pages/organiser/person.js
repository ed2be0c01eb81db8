// One person's dialog, with their token, extension and hand-ins.

import { byId, fill, html } from "../shared/dom.js";
import { moment, sentenceOf } from "../report/format.js";
import { table } from "../report/parts.js";
import { ask, tokenFor, whenUsed } from "./api.js";
import { nameOf } from "./people.js";
import { exactly, fromField, toField, zone } from "./time.js";

/** @import {Course, HandIn, Person} from "./api.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("person"));
const until = /** @type {HTMLInputElement} */ (byId("until"));

const tokenStates = {
  none: "None has been issued.",
  active: "One is in force. Replacing or revoking it ends that at once.",
  revoked: "It has been revoked.",
};

export class PersonDialog {
  /** @type {Person | undefined} */
  person;

  /**
   * @param {() => Promise<void>} refresh is called after each change
   * @param {(handle: string) => void} onClose is called if the focus has nowhere to return to
   */
  constructor(refresh, onClose) {
    /**
     * @param {string} id of a control
     * @param {(person: Person) => Promise<import("../shared/dom.js").Child>} change
     */
    const offer = (id, change) =>
      whenUsed(byId(id), async () => {
        const { person } = this;
        const said = person !== undefined && (await change(person).finally(refresh));
        return this.person?.handle === person?.handle ? [said] : []; // nobody's token is shown under another's name
      });
    offer("issue", async (p) => tokenFor(nameOf(p), (await ask("POST", "token", { for: p.handle })).token));
    offer("revoke", (p) => ask("DELETE", "token", { for: p.handle }).then(() => false));
    offer("extend", async (p) => ask("POST", "extension", { for: p.entrant, until: fromField(until.value) }).then(() => "It is saved."));
    offer("unextend", (p) => ask("POST", "extension", { for: p.entrant, until: "none" }).then(() => "It is taken back."));
    fill(byId("zone"), [zone]);
    until.addEventListener("input", explainTime);
    dialog.addEventListener("close", () => {
      if (dialog.open) return; // it has been opened again
      for (const output of dialog.querySelectorAll("output")) fill(output, []);
      const hasMovedOn = document.activeElement !== document.body && !dialog.contains(document.activeElement); // this event comes late
      if (!hasMovedOn) onClose(this.person?.handle ?? "");
      this.person = undefined;
    });
  }

  /**
   * @param {Course} course
   * @param {string} handle
   */
  open(course, handle) {
    this.person = course.people.find((p) => p.handle === handle);
    const time = this.person?.extension ?? course.deadline;
    until.value = time ? toField(new Date(time)) : "";
    for (const output of [byId("until-meaning"), ...dialog.querySelectorAll("output")]) fill(output, []);
    dialog.showModal();
    this.draw(course);
  }

  /** @param {Course} course */
  draw({ people, deadline }) {
    const person = (this.person = people.find((p) => p.handle === this.person?.handle));
    if (!person) return dialog.close();
    const { entrant, public_name, ids, group, known_as, token, extension, hand_ins } = person;
    const facts = { Entrant: entrant, "Public name": public_name, Ids: ids?.join(", "), Team: group, "Known as": known_as?.join("; ") };
    fill(byId("person-name"), [nameOf(person)]);
    fill(byId("person-facts"), Object.entries(facts).flatMap(([name, value]) => (value ? [html("dt", {}, name), html("dd", {}, value)] : [])));

    const isTeam = group !== undefined && person.handle === entrant;
    fill(byId("token-state"), [tokenStates[token], isTeam && " That ends its members' own tokens too."]);
    fill(byId("issue"), [token === "active" ? "Replace" : "Issue a token"]);
    byId("revoke").hidden = token !== "active";

    fill(byId("extension-state"), [describeExtension(person, deadline)]);
    byId("extend").hidden = !deadline;
    byId("unextend").hidden = !extension;
    fill(byId("hand-ins"), [hand_ins ? handInTable(hand_ins) : html("p", {}, "None is on record.")]);
  }
}

/**
 * @param {Person} person
 * @param {string} [deadline]
 */
function describeExtension({ extension, group }, deadline) {
  if (!deadline) return "There is no deadline to extend.";
  const state = extension ? `Until ${exactly(extension)}.` : `None: the deadline is ${exactly(deadline)}.`;
  return group ? `${state} An extension is for the whole team.` : state;
}

function explainTime() {
  try {
    fill(byId("until-meaning"), [until.value !== "" && `That is ${exactly(fromField(until.value))}.`]);
  } catch (error) {
    fill(byId("until-meaning"), [sentenceOf(error)]);
  }
}

/** @param {HandIn[]} handIns */
function handInTable(handIns) {
  const rows = handIns.map(({ version, source, time, late, verdict }, i) => ({
    key: String(i),
    cells: [version ?? "–", source ?? "", [time !== undefined && moment(time), late === true && html("span", { class: "bad" }, " late")], verdict],
  }));
  return table("hand-ins", { number: "Version", source: "Source", time: "Time", verdict: "Verdict" }, rows.toReversed());
}
