import { html, svg } from "../shared/dom.js";
import { percent, tallyBy } from "./data.js";
import { gamesLink } from "./links.js";
import { paged } from "./paging.js";

/** @param {import("./data.js").Arena[]} arenas */
export function mapGallery(arenas) {
  const gallery = html("div", { class: "maps" });
  return [gallery, paged(gallery, arenas, 12, mapCard)];
}

/** @param {import("./data.js").Arena} arena */
function mapCard({ map, planets, games }) {
  const circles = [];
  for (let i = 0; i < planets.length; i += 4) {
    const [cx, cy, r, owner] = planets.slice(i, i + 4);
    circles.push(svg("circle", { cx, cy, r, style: `fill: var(--fill${owner})` }));
  }
  const best = [...tallyBy(games, (bot) => bot)].sort(([a, x], [b, y]) => percent(y) - percent(x) || a.localeCompare(b)).slice(0, 3);
  return html(
    "a",
    { href: gamesLink({ map }) },
    svg("svg", { viewBox: "0 0 200 200", "aria-hidden": "true" }, ...circles),
    html("p", {}, html("strong", {}, map)),
    ...best.map(([bot, tally]) => html("p", { class: "dim" }, html("span", {}, bot), html("span", {}, `${percent(tally).toFixed(0)}%`))),
  );
}
