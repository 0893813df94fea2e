// A camera that circles the origin, for boards in three dimensions.

/** @typedef {{x: number, y: number, scale: number}} Seen a place on the screen; a nearer one has a larger scale */

const DISTANCE = 15;
const [LOWEST_PITCH, HIGHEST_PITCH] = [0.08, 1.4];
const RADIANS_PER_PIXEL = 0.008;
/** A pointer that moves less than this many pixels has clicked. */
const CLICK_SLACK = 6;
const DOUBLE_CLICK_MS = 400;

/** @type {(first: PointerEvent | undefined, second: PointerEvent) => boolean} */
const isDouble = (first, second) =>
  first?.pointerType === "mouse" &&
  second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
  Math.hypot(second.x - first.x, second.y - first.y) <= CLICK_SLACK;

/**
 * @param {SVGElement} surface dragging it turns the camera
 * @param {{moved(): void, clicked(target: Element, byMouse: boolean): void}} listener
 */
export function createCamera(surface, listener) {
  // From here, no peg of a 4×4 board hides the foot of another.
  let [yaw, pitch] = [0.28, 0.56];
  /** @type {PointerEvent | undefined} */
  let lastClick;

  /** @type {(around: number, up: number) => void} */
  function turn(around, up) {
    yaw += around;
    pitch = Math.max(LOWEST_PITCH, Math.min(HIGHEST_PITCH, pitch + up));
    listener.moved();
  }

  surface.onpointerdown = (start) => {
    let [previous, dragged] = [start, false];
    const { target } = start;
    const gesture = new AbortController();
    /** @param {PointerEvent} now */
    const move = (now) => {
      dragged ||= Math.hypot(now.x - start.x, now.y - start.y) > CLICK_SLACK;
      if (!dragged) return;
      turn((previous.x - now.x) * RADIANS_PER_PIXEL, (now.y - previous.y) * RADIANS_PER_PIXEL);
      previous = now;
    };
    /** @param {PointerEvent} end */
    const finish = (end) => {
      gesture.abort();
      const isClick = end.type === "pointerup" && !dragged && start.button === 0;
      if (!isClick || !(target instanceof Element)) return;
      if (!isDouble(lastClick, end)) listener.clicked(target, end.pointerType === "mouse");
      lastClick = end;
    };
    surface.setPointerCapture(start.pointerId);
    surface.addEventListener("pointermove", move, { signal: gesture.signal });
    surface.addEventListener("pointerup", finish, { signal: gesture.signal });
    surface.addEventListener("pointercancel", finish, { signal: gesture.signal });
  };

  /** @type {(right: number, near: number, up: number) => Seen} */
  function project(right, near, up) {
    const across = right * Math.cos(yaw) - near * Math.sin(yaw);
    const toward = right * Math.sin(yaw) + near * Math.cos(yaw);
    const scale = DISTANCE / (DISTANCE - toward * Math.cos(pitch) - up * Math.sin(pitch));
    const down = toward * Math.sin(pitch) - up * Math.cos(pitch);
    return { x: across * scale, y: down * scale, scale };
  }

  return { turn, project };
}
