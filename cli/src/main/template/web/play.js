import { direction } from "./controls.js";
import { draw, showNotice, showScores, sparkle } from "./screen.js";

/** @param {import("/__name__/client.js").Client} game */
export function play(game) {
  Object.assign(window, { game }); // Try `game.latest` in the console.

  // The same step as the server's `move`, so that your runner answers at once on a slow link.
  game.guess("move", ({ me, instance }, { dx, dy }) => {
    const step = me.speed / Math.max(1, Math.hypot(dx, dy)) / game.tickRate;
    me.x = Math.max(0, Math.min(instance.width, me.x + dx * step));
    me.y = Math.max(0, Math.min(instance.height, me.y + dy * step));
  });
  let me = game.latest.me;
  game.drive("move", () => direction(me));

  game.on("Collected", sparkle);
  game.onStatus((status) => status === "reconnecting" && showNotice("Reconnecting…"));
  game.subscribe((latest) => {
    const winner = latest.players.find((runner) => runner.id === latest.instance.winner);
    showNotice(winner ? `${winner.name} wins!` : "");
    showScores(latest);
  });

  requestAnimationFrame(function frame() {
    if (game.status !== "connected" && game.status !== "reconnecting") return;
    const view = game.sample(); // blended between updates, with the guesses on top
    me = view.me;
    draw(view);
    requestAnimationFrame(frame);
  });
}
