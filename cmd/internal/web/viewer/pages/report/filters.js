// The controls that filter the games.

import { byId, fill, html } from "../shared/dom.js";
import { isField } from "./attention.js";
import { currentRoute, gamesAddress, resultsFor } from "./links.js";
import { longestList } from "./source.js";

/** @import {Filter} from "./source.js" */

/** @type {import("./panel.js").View} */
export async function filtersView({ source, route: { filter } }) {
  const { standings, former = [] } = await source.standings();
  // By name, so that typing one finds it before any longer name that starts the same.
  const bots = [...standings, ...former].map((s) => s.bot).sort(new Intl.Collator("en", { numeric: true }).compare);
  // A folder may have too many maps for a menu.
  const map = html("input", { id: "filter-map", name: "map", type: "search", list: "map-names", placeholder: "Any map", "aria-label": "map", autocomplete: "off" });
  map.defaultValue = filter.map ?? "";
  return [chooser(filter, "bot", bots), chooser(filter, "opponent", bots), map, chooser(filter, "result", resultsFor(filter))];
}

/**
 * @param {Filter} filter
 * @param {keyof Filter} field
 * @param {string[]} choices
 */
function chooser(filter, field, choices) {
  const chosen = filter[field] ?? "";
  const options = [...new Set(["", ...choices, chosen])].map((value) => html("option", { value, ...(value === chosen && { selected: "" }) }, value || `Any ${field}`));
  return html("select", { id: `filter-${field}`, name: field, "aria-label": field }, ...options);
}

/** @param {import("./router.js").Router} router */
export function listenToFilters(router) {
  /** @param {HTMLSelectElement | HTMLInputElement} field */
  const apply = (field) => {
    const { filter } = currentRoute();
    const address = gamesAddress({ ...filter, [field.name]: field.value });
    if (address !== gamesAddress(filter)) router.refine(address, field.name);
  };
  byId("filters").addEventListener("change", ({ target }) => {
    if (isField(target)) apply(target);
  });
  byId("filters").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.value === "") apply(target);
  });
  byId("filters").addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement) suggestMaps(router.source);
  });
}

/** @param {import("./source.js").Source} source */
async function suggestMaps(source) {
  const list = byId("map-names");
  if (list.children.length === longestList) return;
  const answer = await source.maps({ limit: longestList }).catch(() => null); // a name can still be typed
  if (answer && answer.maps.length !== list.children.length) fill(list, answer.maps.map(({ map }) => html("option", { value: map })));
}
