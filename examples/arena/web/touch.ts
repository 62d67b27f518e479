import type { Game } from "/arena/client.js";
import { byId } from "./dom.ts";

const STICK_REACH_PX = 48;
const TURN_FROM_PX = 8;
const THRUST_FROM_PX = 28;
const AIM_INTERVAL_MS = 50;

/** A stick for the left thumb, which turns the ship and, pushed further, thrusts; and two buttons for the right. */
export function flyByTouch(game: Game, boost: () => void, signal: AbortSignal): void {
  onHold(byId("fire"), signal, (held) => game.send.trigger({ held }));
  onHold(byId("boost"), signal, (held) => held && boost());

  const area = byId("stick-area");
  const knob = byId("knob");
  let origin: PointerEvent | undefined;
  let unsent: { course: number; thrust: boolean } | undefined;

  function grab(event: PointerEvent): void {
    origin ??= event;
    area.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent): void {
    if (event.pointerId !== origin?.pointerId) return;
    const [dx, dy] = [event.clientX - origin.clientX, event.clientY - origin.clientY];
    const course = Math.atan2(dy, dx);
    const push = Math.min(Math.hypot(dx, dy), STICK_REACH_PX);
    knob.style.translate = `${Math.cos(course) * push}px ${Math.sin(course) * push}px`;
    if (push > TURN_FROM_PX) unsent = { course, thrust: push > THRUST_FROM_PX };
  }

  function release(event: PointerEvent): void {
    if (event.pointerId !== origin?.pointerId) return;
    origin = unsent = undefined;
    knob.style.translate = "";
    game.send.steer({ turn: 0, thrust: false });
  }

  knob.style.translate = "";
  area.addEventListener("pointerdown", grab, { signal });
  area.addEventListener("pointermove", drag, { signal });
  area.addEventListener("lostpointercapture", release, { signal });

  // A thumb reports far more often than the ship needs to hear.
  const timer = setInterval(() => {
    if (unsent) game.send.aim(unsent);
    unsent = undefined;
  }, AIM_INTERVAL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function onHold(button: HTMLElement, signal: AbortSignal, listener: (held: boolean) => void): void {
  button.classList.remove("held");
  for (const type of ["pointerdown", "pointerup", "pointerleave", "pointercancel"]) {
    const held = type === "pointerdown";
    const change = () => held !== button.classList.contains("held") && listener(button.classList.toggle("held"));
    button.addEventListener(type, change, { signal });
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
