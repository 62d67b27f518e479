// The server gives this module, and the build writes its types: see jsconfig.json.
import { connect, schema } from "/__name__/client.js";

/** @import { Client, Join } from "/__name__/client.js" */

const OUT_OF_DATE = 4901;
/** The server is stopping, down, full or slow, or it no longer has the match or the seat. */
const WORTH_ANOTHER_TRY = [1001, 1006, 1013, 4001, 4002, 4900, 4903];

/**
 * Joins, and joins again whenever the server has restarted. The client gets over a lost link by itself.
 * @param {Join} join
 * @param {(game: Client) => void} play
 * @param {(text: string) => void} showNotice
 */
export async function stayJoined(join, play, showNotice) {
  for (;;) {
    const { code, reason } = await connect(join).then(
      (game) => {
        history.replaceState({ ...history.state, staleSchema: undefined }, "");
        play(game);
        return game.closed;
      },
      (error) => ({ code: error.code, reason: error.reason || error.message }),
    );
    if (code === OUT_OF_DATE) return reloadOnce() || showNotice("This page is out of date, even after a reload.");
    if (reason !== "restarting" && !WORTH_ANOTHER_TRY.includes(code)) return showNotice(`Disconnected: ${reason}`);
    showNotice("Waiting for the server…");
    await new Promise((resolve) => setTimeout(resolve, 500 + 500 * Math.random()));
  }
}

/** If a reload has brought this same client, as from a cache in between, another would only do so again. */
function reloadOnce() {
  const staleSchema = JSON.stringify(schema);
  if (history.state?.staleSchema === staleSchema) return false;
  history.replaceState({ ...history.state, staleSchema }, "");
  location.reload();
  return true;
}
