// The page of a bot's thinking on one turn.

import { isPageKey } from "../game/keys.js";
import { byId, count, fill, html, number } from "../shared/dom.js";
import { runPage, unpack } from "../shared/load.js";
import { saveButton } from "../shared/save.js";
import { describeChosen } from "./details.js";
import { diagramPicture, showDiagram } from "./diagram.js";
import { describeNotes, marksOf } from "./notes.js";
import { outlinePicture, showOutline } from "./outline.js";
import { Stage } from "./stage.js";
import { bestChild, Tree } from "./tree.js";

/**
 * @typedef {object} Thought as `planetwars ask --explain --json` prints it
 * @property {import("./notes.js").Note[]} [notes]
 * @property {import("./notes.js").Table[]} [tables]
 * @property {import("./tree.js").Node} [tree]
 * @property {{nodes: number, leaves: number, cuts: number}} [search]
 * @property {string[]} [note_problems]
 */

/** @typedef {{title: string, thought: Thought, player: number, turn: number, board?: import("../game/game.js").GameData}} PageData */

/** The key that each button stands for, by its id. */
const buttonKeys = { step: "n", "step-back": "p", finish: "Escape" };

class Page {
  /** @param {PageData} data */
  constructor({ title, thought, player, turn, board }) {
    this.player = player || 1;
    this.tree = thought.tree && new Tree(thought.tree);
    this.stage = board && new Stage(board, turn, marksOf(thought.notes ?? [], player));
    byId("stage").hidden = byId("lookahead").hidden = !board;
    document.title = title;
    fill(byId("title"), [title]);
    fill(byId("summary"), [summarize(thought)]);

    const notes = describeNotes(thought);
    fill(byId("tables"), this.tree ? notes : [html("p", {}, "The bot wrote no tree."), ...notes]);
    byId("tabs").hidden = !this.tree || notes.length === 0;
    if (thought.tables) fill(byId("show-tables"), ["Tables"]);
    byId("show-tables").classList.toggle("bad", thought.note_problems !== undefined);
    byId("show-search").addEventListener("click", () => this.showTab(true));
    byId("show-tables").addEventListener("click", () => this.showTab(false));
    if (this.tree) this.listen(this.tree, title);
    this.showTab(this.tree !== undefined);
  }

  /**
   * @param {Tree} tree
   * @param {string} title
   */
  listen(tree, title) {
    for (const [id, key] of Object.entries(buttonKeys)) byId(id).addEventListener("click", () => this.press(tree, key));
    addEventListener("keydown", (event) => {
      const isSliding = event.target === byId("scrub") && event.key.length > 1;
      if (isPageKey(event) && !isSliding && !byId("search").hidden && this.press(tree, event.key)) event.preventDefault();
    });
    const [diagram, outline] = [saveButton("tree.svg", () => diagramPicture(tree, this.player)), saveButton("moves.svg", () => outlinePicture(tree, this.player, title))];
    fill(byId("saves"), [fill(diagram, ["Save diagram"]), fill(outline, ["Save moves"])]);
  }

  /** @param {boolean} isSearch */
  showTab(isSearch) {
    byId("search").hidden = byId("steps").hidden = byId("saves").hidden = !isSearch;
    byId("tables").hidden = isSearch;
    byId("show-search").setAttribute("aria-pressed", String(isSearch));
    byId("show-tables").setAttribute("aria-pressed", String(!isSearch));
    if (this.tree && isSearch) {
      this.render(this.tree);
      byId("outline").focus({ preventScroll: true });
    } else {
      this.stage?.show(null);
      fill(byId("details"), []);
    }
  }

  /**
   * Acts on a key, and reports whether it is one of ours.
   * @param {Tree} tree
   * @param {string} key
   */
  press(tree, key) {
    const { chosen } = tree;
    if (key.toLowerCase() === "l") {
      this.stage?.playLookahead();
      return true;
    }
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => tree.choose(tree.below()),
      ArrowUp: () => tree.choose(tree.above()),
      ArrowRight: () => (tree.open.has(chosen) ? tree.choose(chosen.children[0]) : tree.toggle(chosen)),
      ArrowLeft: () => (tree.open.has(chosen) ? tree.toggle(chosen) : tree.choose(chosen.parent)),
      Home: () => tree.choose(tree.root),
      End: () => tree.choose(tree.lastWithin(tree.root)),
      Escape: () => tree.finish(),
      b: () => tree.choose((chosen.best && bestChild(chosen)) || bestChild(tree.root)),
      n: () => tree.advance(1),
      p: () => tree.stepping && tree.advance(-1),
    };
    const action = actions[key] ?? actions[key.toLowerCase()];
    if (!action) return false;
    action();
    this.render(tree);
    return true;
  }

  /** @param {Tree} tree */
  render(tree) {
    const { player, stage } = this;
    const onChange = () => this.render(tree);
    stage?.show(tree.chosen);
    byId("picture").hidden = !tree.chosen.picture;
    fill(byId("picture"), [tree.chosen.picture ?? ""]);
    fill(byId("details"), describeChosen(tree, player, stage?.position));
    showDiagram(byId("diagram"), tree, player, onChange);
    showOutline(byId("outline"), tree, player, onChange);
    for (const id of ["step-back", "finish"]) byId(id).setAttribute("aria-disabled", String(!tree.stepping));
  }
}

/** @param {Thought} thought */
function summarize({ search }) {
  return search ? `It searched ${count(search.nodes, "node")}, evaluated ${number(search.leaves)} of them, and cut ${count(search.cuts, "move")}.` : "";
}

await runPage(async () => void new Page(JSON.parse(await unpack())));
