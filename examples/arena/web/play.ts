import type { CatalogClient } from "/arena/catalog-client.js";
import type { Client, Outcome } from "/arena/client.js";
import type { LinkSimulator } from "/arena/link-simulator.js";
import { aimBeam, guessCommands } from "./guesses.ts";
import { Helm } from "./helm.ts";
import { Hud } from "./hud.ts";
import { flyByKeys } from "./keys.ts";
import { Minimap } from "./minimap.ts";
import { isOn, wirePanel } from "./panel.ts";
import type { Scene } from "./scene.ts";
import { flyByTouch } from "./touch.ts";

/** Connects a game to the player's hands and eyes, until the signal. Returns the function that draws a frame. */
export function play(game: Client | CatalogClient, link: LinkSimulator, scene: Scene, signal: AbortSignal): () => void {
  const hud = new Hud(game, signal);
  const minimap = "grids" in game ? new Minimap(game) : undefined;
  const warnIfRefused = (outcome: Outcome) => outcome.ok || hud.warn(outcome.reason);
  let beamWanted = false;

  const helm = new Helm((action) => {
    if (game.status !== "connected") return; // It would wait for the link, and happen when nobody expects it.
    if (action === "boost") game.send.boost().then(warnIfRefused);
    if (action === "beam") beamWanted = true;
  });
  flyByKeys(helm, signal);
  flyByTouch(helm, signal);
  wirePanel(game, link, signal);
  guessCommands(game);
  game.drive("fly", () => helm.read());

  game.on("Hit", ({ at, ship, fatal }) => scene.hit(at, ship, fatal));
  game.on("Beamed", (beam) => (game.prediction && beam.shooter === game.latest.me.id) || scene.beam(beam));
  game.on("Kill", ({ killer, victim }) => hud.kill(killer, victim));
  game.on("Collected", ({ kind }) => hud.collected(kind));
  game.onGone("Bullet", (bullet) => scene.fizzle(bullet));

  return () => {
    const view = game.sample(); // Others a moment ago, blended between updates; `me` as predicted.
    // The command carries the time of this view, so the server checks the beam against what this frame shows.
    const beam = beamWanted && aimBeam(view);
    beamWanted = false;
    if (beam) game.send.beam({ aim: beam.angle, compensate: isOn("compensation") }).then(warnIfRefused);
    if (beam && game.prediction) scene.beam(beam);

    scene.draw(view);
    hud.draw(view);
    minimap?.draw(view);
  };
}
