import type { Game } from "/arena/client.js";

type Action = "left" | "right" | "thrust" | "boost" | "fire";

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
};

/** Tells the server when a key goes down or up. Holding one costs nothing. */
export function flyByKeys(game: Game, boost: () => void, signal: AbortSignal): void {
  const down = new Set<string>();
  const held = (action: Action) => [...down].some((code) => ACTIONS[code] === action);

  function change(code: string, isDown: boolean): void {
    if (down.has(code) === isDown) return;
    if (isDown) down.add(code);
    else down.delete(code);

    if (ACTIONS[code] === "fire") game.send.trigger({ held: isDown });
    else if (ACTIONS[code] !== "boost")
      game.send.steer({ turn: +held("right") - +held("left"), thrust: held("thrust") });
    else if (isDown) boost();
  }

  function press(event: KeyboardEvent): void {
    if (!ACTIONS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    change(event.code, true);
  }

  function releaseAll(): void {
    for (const code of down) change(code, false);
  }

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => change(event.code, false), { signal });
  addEventListener("blur", releaseAll, { signal }); // A window that has lost the focus hears no keyup.
}
