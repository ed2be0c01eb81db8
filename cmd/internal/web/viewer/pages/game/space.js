/** @typedef {{x: number, y: number, width: number, height: number}} Box x and y are its middle */

const cellSize = 64; // CSS pixels

/** Keeps track of what is on the canvas, so that no label is put over anything else. */
export class Space {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    /** @type {Map<number, Box[]>} the boxes that touch each cell of a grid */
    this.cells = new Map();
  }

  /** @param {Box} box */
  take(box) {
    for (const cell of this.cellsUnder(box)) this.cells.set(cell, [...(this.cells.get(cell) ?? []), box]);
  }

  /**
   * Takes and returns the first box that is free, if any is.
   * @param {Box[]} boxes
   */
  takeFirstFree(boxes) {
    const free = boxes.find((box) => this.isFree(box));
    if (free) this.take(free);
    return free;
  }

  /** @param {Box} box */
  isFree(box) {
    const { x, y, width, height } = box;
    if (x < width / 2 || y < height / 2 || x > this.width - width / 2 || y > this.height - height / 2) return false;
    /** @param {Box} other */
    const overlaps = (other) => 2 * Math.abs(other.x - x) < other.width + width && 2 * Math.abs(other.y - y) < other.height + height;
    return !this.cellsUnder(box).some((cell) => this.cells.get(cell)?.some(overlaps));
  }

  /** @param {Box} box */
  cellsUnder({ x, y, width, height }) {
    const columns = Math.ceil(this.width / cellSize) + 1;
    const cells = [];
    for (let row = Math.floor(Math.max(0, y - height / 2) / cellSize); row * cellSize <= Math.min(this.height, y + height / 2); row++) {
      for (let column = Math.floor(Math.max(0, x - width / 2) / cellSize); column * cellSize <= Math.min(this.width, x + width / 2); column++) {
        cells.push(row * columns + column);
      }
    }
    return cells;
  }
}

/**
 * The places for a label beside a planet, best first.
 * @param {import("./camera.js").Spot} spot
 * @param {number} width
 * @param {number} height
 * @param {number} side 1 to prefer below it, or -1 above
 * @returns {Box[]}
 */
export function placesAround({ x, y, radius }, width, height, side) {
  const [across, down] = [radius + width / 2 + 1, side * (radius + height / 2 + 1)];
  const aside = width / 3;
  const offsets = [
    [0, down], [0, -down], [across, 0], [-across, 0],
    [aside, down], [-aside, down], [aside, -down], [-aside, -down],
    [across, down / 2], [-across, down / 2], [across, -down / 2], [-across, -down / 2],
  ];
  return offsets.map(([dx, dy]) => ({ x: x + dx, y: y + dy, width, height }));
}
