// `tickwire generate` writes these types from the Java classes.
import type { CatalogGame } from "/arena/catalog-client.js";
import type { Closing, Game } from "/arena/client.js";
import { byId } from "./dom.ts";
import { Hud } from "./hud.ts";
import { flyByKeys } from "./keys.ts";
import { Lobby } from "./lobby.ts";
import { Minimap } from "./minimap.ts";
import { Scene } from "./scene.ts";
import { flyByTouch } from "./touch.ts";
import { join, showWire } from "./wire.ts";

const scene = new Scene(byId("scene"));
const lobby = new Lobby();
let drawFrame = () => scene.drawEmpty();

showWire();

requestAnimationFrame(function frame() {
  drawFrame();
  requestAnimationFrame(frame);
});

lobby.onPlay(async (name) => {
  try {
    const game = await join(name);
    lobby.hide();
    const { code, reason } = await play(game);
    lobby.show(`Disconnected: ${reason || "the connection was lost"} (${code})`);
  } catch (error) {
    lobby.show(`Couldn't join: ${(error as Error).message}`);
  }
});

/** Plays until the connection closes, and returns why it did. */
async function play(game: Game | CatalogGame): Promise<Closing> {
  Object.assign(window, { game }); // Try `game.latest` in the console.
  const playing = new AbortController();
  const hud = new Hud(game, playing.signal);
  const minimap = "grids" in game ? new Minimap(game) : undefined;

  const boost = async () => {
    const outcome = await game.send.boost();
    if (!outcome.ok) hud.warn(outcome.reason);
  };
  flyByKeys(game, boost, playing.signal);
  flyByTouch(game, boost, playing.signal);

  game.on("Hit", ({ at, ship, fatal }) => scene.hit(at, ship, fatal));
  game.on("Kill", ({ killer, victim }) => hud.kill(killer, victim));
  game.on("Collected", ({ kind }) => hud.collected(kind));
  game.onGone("Bullet", (bullet) => scene.fizzle(bullet));

  drawFrame = () => {
    const view = game.sample(); // Everything at one moment, blended between the server's updates.
    scene.draw(view);
    hud.draw(view);
    minimap?.draw(view);
  };

  const closing = await game.closed;
  playing.abort();
  drawFrame = () => scene.drawEmpty();
  return closing;
}
