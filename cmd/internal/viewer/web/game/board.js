/** @typedef {import("./game.js").Game} Game */
/** @typedef {{time: number, selected: number, numbers: boolean}} Scene time is in frames; -1 selects nothing */

/** Draws the planets and fleets on a canvas. */
export class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Game} game
   */
  constructor(canvas, game) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.game = game;
    /** @type {{x: number, y: number, radius: number}[]} in CSS pixels */
    this.spots = [];
    this.unit = 1; // the largest radius
    /** @type {Record<string, string>} */
    this.colours = {};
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

    const { sites } = this.game;
    const [xs, ys] = [sites.map((s) => s.x), sites.map((s) => s.y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const unit = Math.max(right - left, top - bottom, 1) / Math.max(14, 5.2 * Math.sqrt(sites.length));
    const scale = Math.min(width / (right - left + 3.2 * unit), height / (top - bottom + 3.6 * unit));
    const maxGrowth = Math.max(5, ...sites.map((s) => s.growth));
    this.unit = unit * scale;
    this.spots = sites.map((s) => ({
      x: width / 2 + (s.x - (left + right) / 2) * scale,
      y: height / 2 - (s.y - (bottom + top) / 2) * scale,
      radius: this.unit * (0.55 + (0.45 * s.growth) / maxGrowth),
    }));

    const style = getComputedStyle(this.canvas);
    for (const name of ["card", "ink", "dim", ...[0, 1, 2].flatMap((n) => [`fill${n}`, `on${n}`, `text${n}`])]) {
      this.colours[name] = style.getPropertyValue(`--${name}`);
    }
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
    this.context.clearRect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.drawFleets(scene);
    this.drawPlanets(scene);
  }

  /** @param {Scene} scene */
  drawPlanets({ time, selected, numbers }) {
    const { context: c, colours } = this;
    this.spots.forEach(({ x, y, radius }, i) => {
      const { owner, ships } = this.game.planet(Math.floor(time), i);
      c.beginPath();
      c.arc(x, y, radius, 0, 2 * Math.PI);
      c.fillStyle = colours[`fill${owner}`];
      c.fill();
      if (i === selected) {
        c.beginPath();
        c.arc(x, y, radius + 3, 0, 2 * Math.PI);
        c.lineWidth = 2;
        c.strokeStyle = colours.ink;
        c.stroke();
      }
      const label = String(ships);
      this.setFont(Math.min(Math.max(0.66 * this.unit, 10), (2.9 * radius) / label.length), 600);
      c.fillStyle = colours[`on${owner}`];
      c.fillText(label, x, y + 0.5);
    });

    const size = Math.max(9, 0.48 * this.unit);
    this.setFont(size, 500);
    this.spots.forEach(({ x, y, radius }, i) => {
      if (numbers) this.caption(`#${i} +${this.game.sites[i].growth}`, x, y + radius + 0.95 * size, colours.dim);
      if (selected >= 0 && i !== selected) this.caption(`${this.game.distance(selected, i)}t`, x, y - radius - 0.6 * size, colours.ink);
    });
  }

  /** @param {Scene} scene */
  drawFleets({ time, selected }) {
    const { context: c, colours } = this;
    const fleets = this.game.flying[Math.floor(time)].filter((f) => f.launch < time);
    // The largest fleets are labelled first, and the rest only where there is room.
    fleets.sort((a, b) => b.ships - a.ships);
    const mostLabels = 40;
    /** @type {{x: number, y: number}[]} */
    const labels = [];
    const size = Math.max(9, 0.52 * this.unit);
    this.setFont(size, 600);

    for (const fleet of fleets) {
      const [from, to] = [this.spots[fleet.source], this.spots[fleet.destination]];
      const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
      const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
      const along = from.radius + ((length - from.radius - to.radius) * (time - fleet.launch)) / (fleet.landing - fleet.launch);
      const [x, y] = [from.x + dx * along, from.y + dy * along];
      const r = Math.max(3, this.unit * Math.min(0.75, 0.2 + 0.045 * Math.sqrt(fleet.ships)));
      const watched = fleet.destination === selected;

      c.globalAlpha = selected < 0 || watched ? 1 : 0.5;
      c.fillStyle = c.strokeStyle = colours[`fill${fleet.owner}`];
      if (watched) {
        c.beginPath();
        c.moveTo(x, y);
        c.lineTo(to.x, to.y);
        c.lineWidth = 1;
        c.stroke();
      }
      c.beginPath();
      for (const [ahead, aside] of [[1, 0], [-0.8, 0.7], [-0.4, 0], [-0.8, -0.7]]) {
        c.lineTo(x + r * (ahead * dx - aside * dy), y + r * (ahead * dy + aside * dx));
      }
      c.fill();
      const offset = 0.7 * r + 0.9 * size;
      const label = { x: x + dy * offset, y: y - dx * offset };
      if (labels.length < mostLabels && this.hasRoom(label, labels, size)) {
        labels.push(label);
        c.fillStyle = colours[`text${fleet.owner}`];
        c.fillText(String(fleet.ships), label.x, label.y);
      }
    }
    c.globalAlpha = 1;
  }

  /**
   * Whether a label would be clear of the planets and of other labels.
   * @param {{x: number, y: number}} label
   * @param {{x: number, y: number}[]} others
   * @param {number} size
   */
  hasRoom({ x, y }, others, size) {
    return (
      others.every((other) => Math.abs(other.x - x) > 1.7 * size || Math.abs(other.y - y) > size) &&
      this.spots.every((spot) => Math.hypot(spot.x - x, spot.y - y) > spot.radius + 0.6 * size)
    );
  }

  /**
   * @param {number} size
   * @param {number} weight
   */
  setFont(size, weight) {
    this.context.font = `${weight} ${Math.max(1, Math.round(size))}px system-ui, sans-serif`;
  }

  /**
   * Writes text with a halo, so that it can be read over anything.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {string} colour
   */
  caption(text, x, y, colour) {
    const c = this.context;
    c.lineWidth = 3;
    c.strokeStyle = this.colours.card;
    c.strokeText(text, x, y);
    c.fillStyle = colour;
    c.fillText(text, x, y);
  }
}
