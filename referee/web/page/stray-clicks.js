// The second click of a double click must not press what the first one put under the pointer.

/** Fingers on two neighbouring buttons count as a double tap too, but lie further apart. */
const SAME_PLACE_PX = 12;

/** Within an element with `data-once`, a double click is one click even on the same target. */
export function ignoreStrayClicks() {
  /** @type {{x: number, y: number, target: Element} | undefined} */
  let first;
  /** @param {MouseEvent} event */
  function inspect(event) {
    const { x, y, detail } = event;
    if (detail === 0 || !(event.target instanceof Element)) return;
    const target = event.target.closest("button, a, li") ?? event.target;
    const isSecond = detail === 2 && first && Math.hypot(x - first.x, y - first.y) < SAME_PLACE_PX;
    if (isSecond && (target !== first?.target || target.closest("[data-once]"))) {
      event.preventDefault();
      event.stopPropagation();
    }
    first = { x, y, target };
  }
  addEventListener("click", inspect, { capture: true });
}
