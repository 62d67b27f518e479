// `tickwire generate` writes these modules, and their types, from the Java classes.
import { bindReact } from "#generated/react.js";

export const wire = new URLSearchParams(location.search).get("wire") === "catalog" ? "catalog" : "packed";

// The two clients are alike, so nothing else asks which this is. A game that keeps to one wire just imports its `connect`.
const { connect }: Pick<typeof import("#generated/client.js"), "connect"> = await (wire === "packed"
  ? import("#generated/client.js")
  : import("#generated/catalog-client.js"));

export const { GameProvider, useConnection, useGame, useView, useSecondsUntil, useEvent } = bindReact(connect);
