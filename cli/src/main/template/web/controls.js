import { canvas, toWorld } from "./screen.js";

/** @type {Set<string>} */
const keys = new Set();
/** @type {PointerEvent | undefined} */
let press;

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code.startsWith("Arrow")) event.preventDefault();
  keys.add(event.code);
});
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => keys.clear());

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  press = event;
});
canvas.addEventListener("pointermove", (event) => {
  press &&= event;
});
canvas.addEventListener("lostpointercapture", () => {
  press = undefined;
});

/**
 * Gives the way that the player wants to go.
 * @param {{ x: number, y: number }} me
 */
export function direction(me) {
  if (press) {
    const { x, y } = toWorld(press);
    const distance = Math.max(30, Math.hypot(x - me.x, y - me.y)); // It slows down as it arrives.
    return { dx: (x - me.x) / distance, dy: (y - me.y) / distance };
  }
  return {
    dx: held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"),
    dy: held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW"),
  };
}

/** @param {string[]} codes */
function held(...codes) {
  return codes.some((code) => keys.has(code)) ? 1 : 0;
}
