// What mice and fingers do on the board, the charts and the slider. A finger that goes
// up or down may be scrolling the page, which the browser says only later, by cancelling it.

/** @typedef {import("./camera.js").Point} Position */

const tapSlop = 6; // CSS pixels that a pointer may move in a click or a tap

/**
 * Reports how far across an element it is pressed, tapped or dragged, from 0 to 1.
 * @param {Element} element
 * @param {(share: number) => void} onMove
 */
export function listenForSlides(element, onMove) {
  /** @type {{start: PointerEvent, sliding: boolean} | null} */
  let press = null;
  /** @param {PointerEvent} event */
  const report = (event) => {
    const box = element.getBoundingClientRect();
    onMove((event.clientX - box.left) / box.width);
  };
  const target = /** @type {HTMLElement} */ (element);
  target.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? { start: event, sliding: event.pointerType === "mouse" } : null;
    if (press) target.setPointerCapture(event.pointerId);
    if (press?.sliding) report(event);
  });
  target.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [across, down] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    press.sliding ||= Math.abs(across) > Math.max(tapSlop, Math.abs(down));
    if (press.sliding) report(event);
  });
  target.addEventListener("pointerup", (event) => {
    if (press && Math.abs(event.clientY - press.start.clientY) <= tapSlop) report(event);
  });
  target.addEventListener("lostpointercapture", () => (press = null));
}

/**
 * @typedef {object} Carrier takes the drags that pick something up, which then leave the camera still
 * @property {(at: Position) => boolean} pickUp reports whether there is anything to carry from there
 * @property {(at: Position) => void} carry
 * @property {(at: Position | null) => void} drop is given null if a second finger or the browser interrupts
 */

/**
 * Lets drags, pinches and the wheel move the camera, and reports clicks and taps.
 * @param {HTMLElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {(at: Position) => void} onTap
 * @param {Carrier} [carrier]
 */
export function listenForMapGestures(canvas, camera, onTap, carrier) {
  /** @type {Map<number, Position>} */
  const pointers = new Map();
  let dragged = false;
  let carrying = false;
  /** @param {Position | null} at */
  const drop = (at) => {
    if (carrying) carrier?.drop(at);
    carrying = false;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, positionOf(event));
    dragged = pointers.size > 1;
    drop(null);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), positionOf(event)];
    if (!from) return;
    if (!dragged) {
      if (Math.hypot(to.x - from.x, to.y - from.y) <= tapSlop) return;
      dragged = true;
      carrying = carrier?.pickUp(from) ?? false;
    }
    const before = gripOf([...pointers.values()]);
    pointers.set(event.pointerId, to);
    if (carrying) {
      carrier?.carry(to);
      return;
    }
    const after = gripOf([...pointers.values()]);
    camera.zoomBy(after.spread / before.spread, before);
    camera.pan(before.x - after.x, before.y - after.y);
  });
  canvas.addEventListener("pointerup", (event) => drop(positionOf(event)));
  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    drop(null);
  });
  canvas.addEventListener("click", (event) => {
    if (!dragged) onTap(positionOf(event));
  });

  /**
   * Left to the browser, a pinch may scroll the page, and a quick drag becomes a fling that swallows the next tap.
   * @param {TouchEvent} event
   */
  const keepGesture = (event) => {
    if ((carrying || event.targetTouches.length > 1) && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchmove", keepGesture, { passive: false });
  canvas.addEventListener("wheel", (event) => zoomByWheel(event, camera), { passive: false });
}

/**
 * Zooms, unless the wheel is needed to scroll the page. A touchpad's pinch comes with Ctrl.
 * @param {WheelEvent} event
 * @param {import("./camera.js").Camera} camera
 */
function zoomByWheel(event, camera) {
  if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  const doublings = -pixels / (event.ctrlKey ? 70 : 300);
  camera.zoomBy(2 ** Math.max(-0.5, Math.min(0.5, doublings)), positionOf(event));
}

/** @param {MouseEvent} event */
function positionOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}

/**
 * The middle of one or two pointers, and how far apart they are, which is never 0.
 * @param {Position[]} pointers
 */
function gripOf([a, b = a]) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) };
}
