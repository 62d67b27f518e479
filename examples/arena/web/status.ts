import type { Status } from "/arena/client.js";
import { byId, setText } from "./dom.ts";

type Remedy = "Reload" | "Join again";

/** `closed` has no line, because the lobby comes back and gives its reason. */
const LINES: Partial<Record<Status, readonly [text: string, remedy?: Remedy]>> = {
  reconnecting: ["The link is down. Reconnecting…"],
  outOfDate: ["The game has been updated, and this page is out of date.", "Reload"],
  seatLost: ["The server no longer has your ship.", "Join again"],
  replaced: ["Your ship is now flown from somewhere else.", "Join again"],
  failed: ["The server sent something that this page can't read.", "Reload"],
};

/** Says what is wrong with the connection, and offers what the player can do about it. */
export function showStatus(status: Status, joinAgain: () => void): void {
  const [text = "", remedy = ""] = LINES[status] ?? [];
  setText("status-text", text);
  Object.assign(byId("status"), { hidden: !text, className: remedy ? "final" : "" });
  // It is not given the focus: a player who is still firing would press it before reading why.
  Object.assign(byId("remedy"), {
    textContent: remedy,
    hidden: !remedy,
    onclick: remedy === "Reload" ? () => location.reload() : joinAgain,
  });
}
