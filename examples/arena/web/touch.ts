import { byId } from "./dom.ts";
import type { Action, Helm } from "./helm.ts";

const STICK_REACH_PX = 48;
const TURN_FROM_PX = 8;
const THRUST_FROM_PX = 28;

/** A stick for the left thumb, which turns the ship and, pushed further, thrusts; and buttons for the right. */
export function flyByTouch(helm: Helm, signal: AbortSignal): void {
  for (const action of ["fire", "boost", "beam"] as const) wireButton(helm, action, signal);

  const area = byId("stick-area");
  const knob = byId("knob");
  let origin: PointerEvent | undefined;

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
    helm.stick = push > TURN_FROM_PX ? { course, thrust: push > THRUST_FROM_PX } : undefined;
  }

  function release(event: PointerEvent): void {
    if (event.pointerId !== origin?.pointerId) return;
    origin = helm.stick = undefined;
    knob.style.translate = "";
  }

  knob.style.translate = "";
  area.addEventListener("pointerdown", grab, { signal });
  area.addEventListener("pointermove", drag, { signal });
  area.addEventListener("lostpointercapture", release, { signal });
}

function wireButton(helm: Helm, action: Action, signal: AbortSignal): void {
  const button = byId(action);
  const change = ({ type }: Event) =>
    button.classList.toggle("held", type === "pointerdown") ? helm.press(action, action) : helm.release(action);
  button.classList.remove("held");
  for (const type of ["pointerdown", "pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(type, change, { signal });
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
