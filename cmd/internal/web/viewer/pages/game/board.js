import { drawArrows, drawBadges, placeBadges } from "./marks.js";
import { placesAround, Space } from "./space.js";

/**
 * @typedef {object} Scene
 * @property {number} time in frames
 * @property {number} selected a planet, or -1
 * @property {import("./game.js").Fleet | null} order one to point out
 * @property {boolean} numbers
 * @property {import("./marks.js").Marks} marks
 * @property {boolean} [vivid] whether fleets stay bright beside arrows and a selection
 * @property {number[]} [garrisons] the ships to show on each planet, in place of the frame's
 * @property {{text: string, colour: string}[]} [routes] what to write by each planet, in place of its distance from the selected one
 */

/** @typedef {{text: string, x: number, y: number, colour: string}} Caption */

/** Draws the planets and fleets on a canvas. */
export class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./game.js").Game} game
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, game, camera) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.game = game;
    this.camera = camera;
    /** @type {import("./camera.js").Spot[]} as last drawn */
    this.spots = [];
    /** @type {Record<string, string>} */
    this.colours = {};
  }

  /** Fits the board whenever its size, the screen's density or the theme changes. */
  keepFitted() {
    const watchDensity = () => {
      const adapt = () => {
        this.fit();
        watchDensity();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", adapt, { once: true });
    };
    watchDensity();
    new ResizeObserver(() => this.fit()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.fit());
  }

  /** Adapts to the canvas's size, the screen's density and the theme. */
  fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";

    const style = getComputedStyle(this.canvas);
    for (const name of ["card", "ink", "dim", "good", "bad", ...[0, 1, 2].flatMap((n) => [`fill${n}`, `on${n}`, `text${n}`])]) {
      this.colours[name] = style.getPropertyValue(`--${name}`);
    }
    this.camera.resize(width, height);
  }

  /**
   * The planet at, or within a finger's width of, a point; or -1.
   * @param {number} x
   * @param {number} y
   */
  planetAt(x, y) {
    const gaps = this.spots.map((spot) => Math.hypot(spot.x - x, spot.y - y) - spot.radius);
    const nearest = Math.min(...gaps);
    return nearest < 10 ? gaps.indexOf(nearest) : -1;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { width, height } = this.camera;
    this.spots = this.camera.spots();
    const space = new Space(width, height);
    for (const { x, y, radius } of this.spots) space.take({ x, y, width: 2 * radius, height: 2 * radius });
    const captions = this.placeCaptions(scene, space); // before the fleets' labels, so that they keep still
    const badges = placeBadges(this, scene.marks, space);

    this.context.clearRect(0, 0, width, height);
    this.drawFleets(scene, space);
    drawArrows(this, scene.marks.arrows);
    if (scene.order) this.drawOrder(scene.order);
    this.drawPlanets(scene);
    this.drawCaptions(captions);
    drawBadges(this, badges);
    this.drawRings(scene);
  }

  /** @param {Scene} scene */
  drawPlanets({ time, garrisons }) {
    const { context: c, colours, camera: { unit } } = this;
    const planets = this.spots.map((spot, i) => ({ ...spot, ...this.game.planet(Math.floor(time), i) }));
    for (const { x, y, radius, owner } of planets) {
      c.beginPath();
      c.arc(x, y, radius, 0, 2 * Math.PI);
      c.fillStyle = colours[`fill${owner}`];
      c.fill();
    }
    this.setFont(100, 600);
    const digitWidth = c.measureText("0").width / 100;
    for (const [i, { x, y, radius, owner, ships }] of planets.entries()) {
      const label = String(garrisons?.[i] ?? ships);
      const fitting = Math.floor((2 * radius) / (digitWidth * Math.max(2, label.length)));
      this.setFont(Math.min(Math.max(0.66 * unit, 10), fitting), 600);
      c.fillStyle = colours[`on${owner}`];
      c.fillText(label, x, y + 0.5);
    }
  }

  /** @param {Scene} scene */
  drawRings({ selected, order, marks }) {
    for (const { planet, colour } of marks.labels) this.drawRing(planet, this.colours[colour]);
    if (selected >= 0) this.drawRing(selected, this.colours.ink);
    if (!order) return;
    for (const planet of [order.source, order.destination]) this.drawRing(planet, this.colours[`text${order.owner}`]);
  }

  /**
   * @param {number} planet
   * @param {string} colour
   */
  drawRing(planet, colour) {
    const { context: c } = this;
    const { x, y, radius } = this.spots[planet];
    c.beginPath();
    c.arc(x, y, radius + 2.5, 0, 2 * Math.PI);
    c.lineWidth = 2;
    c.strokeStyle = colour;
    c.stroke();
  }

  /** @param {import("./game.js").Fleet} order */
  drawOrder(order) {
    const colour = this.colours[`text${order.owner}`];
    const [from, to] = [this.courseOf(order, 0), this.courseOf(order, 1)];
    const head = 9;
    this.context.fillStyle = this.context.strokeStyle = colour;
    const tip = { ...to, x: to.x - to.dx * (head + 3), y: to.y - to.dy * (head + 3) };
    this.drawLine(from, tip, 2.5);
    this.drawArrowhead(tip, head);
  }

  /**
   * @param {Scene} scene
   * @param {Space} space
   */
  drawFleets({ time, selected, order, marks, vivid }, space) {
    const { context: c, colours, camera: { unit } } = this;
    const fleets = this.game.flying[Math.floor(time)].filter((f) => f.launch < time);
    // The largest fleets are labelled first, and the rest only where there is room.
    fleets.sort((a, b) => b.ships - a.ships);
    let labelsLeft = 40;
    const size = Math.max(9, 0.52 * unit);
    this.setFont(size, 600);

    for (const fleet of fleets) {
      const at = this.courseOf(fleet, (time - fleet.launch) / (fleet.landing - fleet.launch));
      const r = Math.max(3, unit * Math.min(0.75, 0.2 + 0.045 * Math.sqrt(fleet.ships)));
      const watched = fleet.destination === selected;

      c.globalAlpha = vivid || watched || (selected < 0 && !order && marks.arrows.length === 0) ? 1 : 0.5;
      c.fillStyle = c.strokeStyle = colours[`fill${fleet.owner}`];
      if (watched) this.drawLine(at, this.spots[selected], 1);
      this.drawArrowhead(at, r);
      if (labelsLeft === 0) continue;

      const [text, offset] = [String(fleet.ships), 0.7 * r + 0.9 * size];
      const width = c.measureText(text).width + 3;
      const place = space.takeFirstFree([offset, -offset].map((aside) => ({ x: at.x + at.dy * aside, y: at.y - at.dx * aside, width, height: size })));
      if (place) {
        labelsLeft--;
        c.fillStyle = colours[`text${fleet.owner}`];
        c.fillText(text, place.x, place.y);
      }
    }
    c.globalAlpha = 1;
  }

  /**
   * Where a fleet is after a share of its trip from rim to rim, and its heading.
   * @param {{source: number, destination: number}} fleet
   * @param {number} share
   */
  courseOf(fleet, share) {
    const [from, to] = [this.spots[fleet.source], this.spots[fleet.destination]];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const along = from.radius + (length - from.radius - to.radius) * share;
    return { x: from.x + dx * along, y: from.y + dy * along, dx, dy };
  }

  /**
   * @param {import("./camera.js").Point} from
   * @param {import("./camera.js").Point} to
   * @param {number} width
   */
  drawLine(from, to, width) {
    const c = this.context;
    c.beginPath();
    c.moveTo(from.x, from.y);
    c.lineTo(to.x, to.y);
    c.lineWidth = width;
    c.stroke();
  }

  /**
   * @param {{x: number, y: number, dx: number, dy: number}} course
   * @param {number} size
   */
  drawArrowhead({ x, y, dx, dy }, size) {
    const c = this.context;
    c.beginPath();
    for (const [ahead, aside] of [[1, 0], [-0.8, 0.7], [-0.4, 0], [-0.8, -0.7]]) {
      c.lineTo(x + size * (ahead * dx - aside * dy), y + size * (ahead * dy + aside * dx));
    }
    c.fill();
  }

  /**
   * Finds room for the planets' numbers and distances, leaving out those that have none.
   * @param {Scene} scene
   * @param {Space} space
   */
  placeCaptions({ selected, order, numbers, routes }, space) {
    const { game, colours } = this;
    const size = this.setCaptionFont();
    /** @type {Caption[]} */
    const captions = [];
    /**
     * @param {number} planet
     * @param {string} text
     * @param {string} colour
     * @param {number} side
     */
    const place = (planet, text, colour, side) => {
      const box = space.takeFirstFree(placesAround(this.spots[planet], this.context.measureText(text).width + 4, size + 3, side));
      if (box) captions.push({ text, x: box.x, y: box.y, colour });
      return box !== undefined;
    };
    /**
     * @param {number} planet
     * @param {string} colour
     */
    const placeNumber = (planet, colour) => place(planet, `#${planet} +${game.sites[planet].growth}`, colour, 1) || place(planet, `#${planet}`, colour, 1);

    const pointedOut = order ? [order.source, order.destination] : [];
    for (const planet of pointedOut) placeNumber(planet, colours.ink);
    if (this.camera.crowded) return captions;
    for (const planet of game.sites.keys()) {
      if (numbers && !pointedOut.includes(planet)) placeNumber(planet, colours.dim);
    }
    for (const planet of game.sites.keys()) {
      if (selected < 0 || planet === selected) continue;
      const { text, colour } = routes?.[planet] ?? { text: `${game.distance(selected, planet)}t`, colour: "ink" };
      place(planet, text, colours[colour], -1);
    }
    return captions;
  }

  /**
   * Writes captions with a halo, so that they can be read over fleets.
   * @param {Caption[]} captions
   */
  drawCaptions(captions) {
    const c = this.context;
    this.setCaptionFont();
    c.lineWidth = 3;
    c.strokeStyle = this.colours.card;
    for (const { text, x, y, colour } of captions) {
      c.strokeText(text, x, y);
      c.fillStyle = colour;
      c.fillText(text, x, y);
    }
  }

  /** Returns the font's size. */
  setCaptionFont() {
    const size = Math.max(9, 0.52 * this.camera.unit);
    this.setFont(size, 500);
    return size;
  }

  /**
   * @param {number} size
   * @param {number} weight
   */
  setFont(size, weight) {
    this.context.font = `${weight} ${Math.max(1, Math.round(size))}px system-ui, sans-serif`;
  }
}
