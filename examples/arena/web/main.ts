// `tickwire generate` writes these types from the Java classes.
import type { JoinError } from "/arena/client.js";
import { byId } from "./dom.ts";
import { Lobby } from "./lobby.ts";
import { play } from "./play.ts";
import { Scene } from "./scene.ts";
import { showStatus } from "./status.ts";
import { join, showWire } from "./wire.ts";

const OUT_OF_DATE = 4901;

const scene = new Scene(byId("scene"));
const lobby = new Lobby();
let drawFrame = () => scene.drawEmpty();

showWire();
lobby.onPlay(visit);

requestAnimationFrame(function frame() {
  drawFrame();
  requestAnimationFrame(frame);
});

/** Joins, and plays until the seat is gone for good. The client itself gets over a lost link. */
async function visit(name: string): Promise<void> {
  const joinAgain = () => visit(name);
  const playing = new AbortController();
  showStatus("connected", joinAgain);
  try {
    const { game, link } = await join(name);
    Object.assign(window, { game, link }); // Try `game.latest` or `link.stall(3000)` in the console.
    lobby.hide(name);
    game.onStatus((status) => showStatus(status, joinAgain));
    // Leaving a page holds its seat, in case it is a reload. This is none.
    byId("other-wire").addEventListener("click", () => game.close(), { signal: playing.signal });
    drawFrame = play(game, link, scene, playing.signal);

    const { code, reason } = await game.closed;
    if (game.status === "closed") lobby.show(`Disconnected: ${reason || "the connection was lost"} (${code})`);
  } catch (error) {
    const { code, message } = error as JoinError;
    if (code === OUT_OF_DATE) {
      lobby.hide(name);
      showStatus("outOfDate", joinAgain);
    } else lobby.show(`Couldn't join: ${message}`);
  } finally {
    playing.abort();
    drawFrame = () => scene.drawEmpty();
  }
}
