import type { Action, Helm } from "./helm.ts";

/** By the key's place, so WASD is the same four keys on every layout. */
const ACTIONS: Record<string, Action> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "thrust",
  KeyW: "thrust",
  ArrowDown: "boost",
  KeyS: "boost",
  Space: "fire",
  KeyE: "beam",
};

/** These keys are the game's, even when a slider or a button has the focus. */
export function flyByKeys(helm: Helm, signal: AbortSignal): void {
  function change(event: KeyboardEvent): void {
    const action = ACTIONS[event.code];
    if (!action) return;
    if (event.type === "keyup") helm.release(event.code);
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else helm.press(event.code, action);
    event.preventDefault();
  }

  function releaseAll(): void {
    for (const code of Object.keys(ACTIONS)) helm.release(code);
  }

  addEventListener("keydown", change, { signal });
  addEventListener("keyup", change, { signal });
  addEventListener("blur", releaseAll, { signal }); // A window that has lost the focus hears no keyup.
}
