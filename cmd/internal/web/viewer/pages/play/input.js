// What mice, fingers and keys do.

import { listenForMapGestures } from "../game/gestures.js";
import { isPageKey } from "../game/keys.js";
import { byId } from "../shared/dom.js";
import { chooseRung } from "./ladder.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function listenToPointers(table) {
  const { board, player } = table;
  /** @param {import("../game/camera.js").Point} at */
  const planetAt = ({ x, y }) => board.planetAt(x, y);
  /** @param {import("../game/camera.js").Point | null} at */
  const pick = (at) => {
    table.cursor = at ? planetAt(at) : -1;
    table.hovered = -1;
    table.finger = null;
    player.pick(table.cursor);
  };
  listenForMapGestures(board.canvas, table.camera, pick, {
    pickUp(at) {
      const carries = player.canSendFrom(planetAt(at));
      if (carries) player.pickSource(planetAt(at));
      return carries;
    },
    carry(at) {
      table.finger = at;
      table.hovered = planetAt(at);
      table.render();
    },
    drop: pick,
  });

  /** @param {number} planet */
  const hover = (planet) => {
    if (planet === table.hovered) return;
    table.hovered = planet;
    board.canvas.style.cursor = planet < 0 ? "" : "pointer";
    table.render();
  };
  board.canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) hover(planetAt({ x: event.offsetX, y: event.offsetY }));
  });
  board.canvas.addEventListener("pointerleave", () => hover(-1));
}

/**
 * Returns what each button does, by its id.
 * @param {Table} table
 * @returns {Record<string, () => void>}
 */
function buttonActions(table) {
  const { player, camera, timer } = table;
  return {
    end: () => table.endTurn(""),
    skip: () => table.endTurn("news"),
    finish: () => table.endTurn("end"),
    undo: () => table.canUndo && player.undo(0),
    hint: () => player.useHint(),
    needed: () => player.resize((order) => order.needed || order.ships),
    half: () => player.resize((order) => Math.ceil(player.most(order) / 2)),
    all: () => player.resize(() => Infinity),
    cancel: () => player.resize(() => 0),
    gather: () => table.pointed >= 0 && player.gather(table.pointed),
    pause: () => timer.stop(),
    "zoom-in": () => camera.zoomBy(1.5),
    "zoom-out": () => camera.zoomBy(1 / 1.5),
    again: () => player.start(player.position.rung),
    next: () => player.start(player.position.rung + 1),
    async climb() {
      timer.stop();
      const rung = await chooseRung(player.view);
      if (rung >= 0) player.start(rung);
    },
  };
}

/** @param {Table} table */
export function listenToButtons(table) {
  const { player, board } = table;
  for (const [id, action] of Object.entries(buttonActions(table))) {
    const once = ["end", "skip", "undo", "hint"].includes(id); // A double click would do these twice.
    byId(id).addEventListener("click", (event) => {
      if (!once || event.detail !== 2) action();
    });
  }
  // Space and Enter then go on to play, and do not press the same button again.
  const giveKeysBack = () => board.canvas.focus({ preventScroll: true });
  byId("table").addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof Element && event.target.closest("button")) giveKeysBack();
  });
  byId("draft").addEventListener("click", giveKeysBack);
  byId("slider").addEventListener("pointerup", giveKeysBack);

  for (const id of ["slider", "ships"]) {
    const input = /** @type {HTMLInputElement} */ (byId(id));
    input.addEventListener("input", () => {
      const ships = Math.floor(input.valueAsNumber);
      if (ships >= 1) player.resize(() => ships);
    });
    input.addEventListener("blur", () => table.render()); // It may have been left empty.
    input.addEventListener("keydown", ({ key }) => (key === "Enter" || key === "Escape") && giveKeysBack());
  }
}

/** @param {Table} table */
export function listenToKeys(table) {
  const actions = keyActions(table);
  let typed = ""; // the digits of a size
  addEventListener("keydown", (event) => {
    if (!isGameKey(event)) return;
    const { key } = event;
    if (/^\d$/.test(key) || (key === "Backspace" && typed.length > 1)) {
      typed = key === "Backspace" ? typed.slice(0, -1) : typed + key;
      const ships = Number(typed);
      if (ships > 0) table.player.resize(() => ships);
      event.preventDefault();
      return;
    }
    const action = actions[key] ?? actions[key.toLowerCase()];
    if (!action) return;
    typed = "";
    event.preventDefault();
    action();
  });
  addEventListener("pointerdown", () => (typed = ""));
}

/** @param {KeyboardEvent} event */
function isGameKey(event) {
  const { key, target } = event;
  const isControls = target instanceof Element && (target.matches("input, select") || (key === "Enter" && target.matches("button, a")));
  return isPageKey(event) && !isControls && !byId("table").hidden;
}

/**
 * @param {Table} table
 * @returns {Record<string, () => void>}
 */
function keyActions(table) {
  const { player } = table;
  const buttons = buttonActions(table);
  const planets = [...player.game.sites.keys()];
  const ours = () => planets.filter((planet) => player.canSendFrom(planet));
  /** @param {(from: number) => number | undefined} next */
  const move = (next) => () => table.visit(table.pointed < 0 ? (ours()[0] ?? 0) : (next(table.pointed) ?? table.pointed));
  /** @param {number} ships */
  const add = (ships) => () => player.resize((order) => Math.max(1, order.ships + ships));
  return {
    ArrowLeft: move((from) => neighbour(player.game.sites, from, -1, 0)),
    ArrowRight: move((from) => neighbour(player.game.sites, from, 1, 0)),
    ArrowUp: move((from) => neighbour(player.game.sites, from, 0, 1)),
    ArrowDown: move((from) => neighbour(player.game.sites, from, 0, -1)),
    "]": move((from) => (from + 1) % planets.length),
    "[": move((from) => planets.at(from - 1)),
    m: move((from) => ours().find((planet) => planet > from) ?? ours()[0]),
    Enter: () => player.pick(table.pointed),
    Escape: () => player.dismiss(),
    "+": add(1),
    "=": add(1),
    "-": add(-1),
    a: buttons.all,
    n: buttons.needed,
    "/": buttons.half,
    Delete: buttons.cancel,
    Backspace: buttons.cancel,
    " ": buttons.end,
    f: buttons.skip,
    u: buttons.undo,
    h: buttons.hint,
    g: buttons.gather,
    p: buttons.pause,
    z: buttons["zoom-in"],
    x: buttons["zoom-out"],
  };
}

/**
 * Returns the nearest planet in a direction, if any, counting a step aside as two ahead.
 * @param {import("../game/camera.js").Point[]} sites
 * @param {number} from
 * @param {number} dx
 * @param {number} dy
 */
function neighbour(sites, from, dx, dy) {
  const costs = sites.map((site) => {
    const [x, y] = [site.x - sites[from].x, site.y - sites[from].y];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : undefined;
}
