// The list of who is who.

import { byId, fill, html, number } from "../shared/dom.js";
import { moment } from "../report/format.js";
import { table } from "../report/parts.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Person} from "./api.js" */

/** @type {Record<string, (person: Person) => boolean>} */
const groups = {
  Everyone: () => true,
  "Without a token": (p) => p.token !== "active",
  "Without a version": (p) => !p.graded?.version,
  Late: (p) => p.graded?.late === true,
  "With an extension": (p) => p.extension !== undefined,
};

const search = /** @type {HTMLInputElement} */ (byId("search"));
const among = /** @type {HTMLSelectElement} */ (byId("among"));

/** @param {Person} person */
export function nameOf({ full_name, group, ids, entrant }) {
  return full_name ?? (group ? (ids?.[0] ?? `The team ${group}`) : entrant);
}

/**
 * Drops case and accents.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

export class PeopleList {
  /** @type {{person: Person, text: string, row: HTMLTableRowElement}[]} */
  entries = [];

  /** @param {(handle: string) => void} open */
  constructor(open) {
    fill(among, Object.keys(groups).map((name) => html("option", {}, name)));
    for (const control of [search, among]) control.addEventListener("input", () => this.filter());
    byId("people").addEventListener("click", ({ target }) => {
      const key = target instanceof HTMLButtonElement && target.closest("tr")?.dataset.key;
      if (key) open(key);
    });
  }

  /** @param {Person[]} people */
  draw(people) {
    const columns = { name: "Student", id: "Id", public: "Public name", team: "Team", version: "Version", handed: "Hand-ins", token: "Token", extension: "Extension" };
    const list = table("people", columns, people.map((person) => ({ key: person.handle, cells: cellsOf(person) })));
    list.classList.toggle("no-teams", !people.some((p) => p.group));
    this.entries = [...list.tBodies[0].rows].map((row, i) => {
      const { full_name, entrant, public_name, group, ids, known_as } = people[i];
      return { person: people[i], row, text: fold([full_name, entrant, public_name, group, ids, known_as].join(" ")) };
    });
    fill(byId("people"), [people.length > 0 ? list : html("p", { class: "dim" }, "The folder knows of no students.")]);
    this.filter();
  }

  filter() {
    const words = fold(search.value).split(/[\s,]+/);
    for (const { person, text, row } of this.entries) row.hidden = !groups[among.value](person) || !words.every((word) => text.includes(word));
    fill(byId("shown"), [`${number(this.entries.filter(({ row }) => !row.hidden).length)} of ${number(this.entries.length)}`]);
  }

  /** @param {string} handle */
  focus(handle) {
    this.entries.find(({ person }) => person.handle === handle)?.row.querySelector("button")?.focus({ preventScroll: true });
  }
}

/**
 * @param {Person} person
 * @returns {(Child | Child[])[]}
 */
function cellsOf(person) {
  const { ids, public_name, group, graded, retired, hand_ins = [], token, extension } = person;
  return [
    html("button", { "aria-haspopup": "dialog" }, nameOf(person)),
    ids?.[0] ?? false,
    html("a", { href: `./#${new URLSearchParams({ entrant: public_name })}` }, public_name),
    group ?? false,
    [graded?.version ?? "none", retired === true && ", retired", graded?.late === true && html("span", { class: "bad" }, ", late")],
    number(hand_ins.length),
    html("span", { class: token }, token),
    extension !== undefined && moment(extension),
  ];
}
