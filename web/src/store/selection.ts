import type { Frozen, Source } from "./api.ts";
import { snapshot } from "./snapshot.ts";

/** Returns a function that gives a snapshot of what `selector` picks, and runs it once for each update at most. */
export function selection<View, Value>(
  game: Source<View>,
  selector: (view: View) => Value,
  before?: unknown,
): () => Frozen<Value> {
  let value = before as Frozen<Value>;
  let bytesSeen: number | undefined;
  return () => {
    // Only a message changes `latest`, and unlike the tick, this count rises with every one.
    if (bytesSeen !== game.bytesReceived) {
      value = snapshot(selector(game.latest), value);
      bytesSeen = game.bytesReceived;
    }
    return value;
  };
}
