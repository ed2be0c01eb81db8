/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {radius: number}} Spot a planet's place on the canvas, in CSS pixels */

// In CSS pixels:
const comfortableRadius = 20; // beyond this, zooming only spreads planets out
const legibleRadius = 11; // below this, planets are drawn larger than their scale
const leastRadius = 2; // to which a planet shrinks to keep off a neighbour

/** Decides which part of the map is on the canvas, and how large. */
export class Camera {
  /**
   * @param {{x: number, y: number, growth: number}[]} sites
   * @param {() => void} onChange
   */
  constructor(sites, onChange) {
    this.sites = sites;
    this.onChange = onChange;
    const [xs, ys] = [sites.map((s) => s.x), sites.map((s) => s.y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];

    // In the map's units:
    this.mapRadius = Math.max(right - left, top - bottom, 1) / Math.max(14, 5.2 * Math.sqrt(sites.length));
    this.extent = { x: right - left + 3.2 * this.mapRadius, y: top - bottom + 3.6 * this.mapRadius };
    this.middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
    this.centre = this.middle; // of the view
    this.gaps = sites.map((a) => Math.min(...sites.map((b) => (a === b ? Infinity : Math.hypot(a.x - b.x, a.y - b.y)))));

    this.width = 1;
    this.height = 1;
    this.zoom = 1; // at which the whole map fits
  }

  /** CSS pixels for one of the map's units, when the whole map is shown. */
  get wholeScale() {
    return Math.min(this.width / this.extent.x, this.height / this.extent.y);
  }

  get scale() {
    return this.wholeScale * this.zoom;
  }

  /** The largest radius on the canvas. */
  get unit() {
    const trueSize = this.mapRadius * this.scale;
    if (trueSize < legibleRadius) return Math.min(legibleRadius, 1.6 * trueSize);
    return Math.min(trueSize, Math.max(this.mapRadius * this.wholeScale, comfortableRadius));
  }

  /** Whether planets are so dense that a caption would seem to belong to several. */
  get crowded() {
    return this.mapRadius * this.scale < 0.75 * legibleRadius;
  }

  /** Enough to part the closest planets, within reason. */
  get maxZoom() {
    const parting = (6 * comfortableRadius) / (Math.min(...this.gaps) * this.wholeScale);
    return Math.max(4, Math.min(parting, 1000));
  }

  /** @returns {Spot[]} */
  spots() {
    const { scale, unit } = this;
    const maxGrowth = Math.max(5, ...this.sites.map((s) => s.growth));
    return this.sites.map((s, i) => ({
      x: this.width / 2 + (s.x - this.centre.x) * scale,
      y: this.height / 2 - (s.y - this.centre.y) * scale,
      radius: Math.min(unit * (0.55 + (0.45 * s.growth) / maxGrowth), Math.max(leastRadius, 0.48 * this.gaps[i] * scale)),
    }));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.lookAt(this.centre, this.zoom);
  }

  showAll() {
    this.lookAt(this.middle, 1);
  }

  /**
   * Brings two planets into view, large enough to read if they are near enough.
   * @param {number} first
   * @param {number} second
   */
  showPair(first, second) {
    const [a, b] = [this.sites[first], this.sites[second]];
    const margin = 8 * this.mapRadius;
    const fitting = Math.min(this.width / (Math.abs(a.x - b.x) + margin), this.height / (Math.abs(a.y - b.y) + margin));
    const readable = Math.max(this.scale, (1.3 * legibleRadius) / this.mapRadius);
    this.lookAt({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, Math.min(fitting, readable) / this.wholeScale);
  }

  /**
   * Moves the view right and down, by CSS pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.lookAt({ x: this.centre.x + x / this.scale, y: this.centre.y - y / this.scale }, this.zoom);
  }

  /**
   * @param {number} factor
   * @param {Point} anchor the point of the canvas that stays still
   */
  zoomBy(factor, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const zoom = this.allowedZoom(this.zoom * factor);
    const shift = 1 / this.scale - 1 / (this.wholeScale * zoom);
    this.lookAt({ x: this.centre.x + (anchor.x - this.width / 2) * shift, y: this.centre.y - (anchor.y - this.height / 2) * shift }, zoom);
  }

  /** @param {number} zoom */
  allowedZoom(zoom) {
    return zoom < 1.001 ? 1 : Math.min(zoom, this.maxZoom); // rounding must not leave it just over 1
  }

  /**
   * Takes the nearest view to the given one that stays within the view of the whole map.
   * @param {Point} centre
   * @param {number} zoom
   */
  lookAt(centre, zoom) {
    this.zoom = this.allowedZoom(zoom);
    const slack = (1 / this.wholeScale - 1 / this.scale) / 2;
    this.centre = {
      x: clampAround(centre.x, this.middle.x, this.width * slack),
      y: clampAround(centre.y, this.middle.y, this.height * slack),
    };
    this.onChange();
  }
}

/**
 * @param {number} value
 * @param {number} middle
 * @param {number} reach
 */
function clampAround(value, middle, reach) {
  return Math.max(middle - reach, Math.min(middle + reach, value));
}
