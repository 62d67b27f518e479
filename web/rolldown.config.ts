import type { BuildOptions } from "rolldown";
import { shorten } from "./shorten.ts";

/**
 * Properties that the packed client's own modules share, and that its bundle shortens to stay within its size. A name
 * may be here only if no page, schema, stored seat or built-in object has to know it, and no code spells it in a string.
 */
export const INTERNAL_NAMES = `
  ack acknowledge active advance after aim announce appearance arrive atKnot atPadding axes axis axisNames backlogTicks
  before bits bitsLeft bodies changed clock coast codec countedBytes distance draft draw dueTick early edit enabled end
  fade fadedTick finish fit fitCommand flush forget frame fromTick greet guessed guessing hasBegun held hello hold
  intervalTicks isDismissal isStep keep kept knotTick layers leadTicks legAt lengthBits listener listeners mayIdle
  mirror misses modulus motions msUntil noteStatus objectsOf onEnd onMessageBytes onRefused onSeated onWelcome opened
  openWire others outcome outline ownPlayer paces params pause peek pending pendingSteps period place position
  predicts preview quats queue readEntry readUpdate readWelcome receive reclaims redraw refresh refusal release remove
  report reset restart root run seat sent settle settled short show shown signed slerp slerps spanTicks spawns start
  startTick stop subprotocols succeed suspect teleported ticket tickMs tickShift topic uncover unheard used
  valueAt velocity view watcher wire writeFarewell writes zeroWidthItems
`
  .trim()
  .split(/\s+/);

/** A script that declares `tickwire`, to which a server adds a game's exports. */
export function runtime(entry: string, file: string, shortened?: string[]): BuildOptions {
  return {
    input: `web/src/client/${entry}`,
    plugins: shortened ? [shorten(shortened)] : [],
    transform: { target: "es2022" },
    optimization: { inlineConst: { mode: "all" } },
    output: {
      file: `web/dist/${file}`,
      format: "iife",
      name: "tickwire",
      minify: !shortened,
      comments: false,
      generatedCode: { symbols: false },
    },
  };
}

const simulator: BuildOptions = {
  input: "web/src/client/link-simulator.ts",
  transform: { target: "es2022" },
  output: { file: "web/dist/link-simulator.js", minify: true },
};

/** Left readable: a page's own bundler takes these in, and React names components after their functions. */
const bindings = (name: string): BuildOptions => ({
  input: `web/src/${name}/index.ts`,
  external: ["react"],
  transform: { target: "es2022" },
  output: { file: `web/dist/${name}.js` },
});

export default [
  runtime("index.ts", "runtime.js", INTERNAL_NAMES),
  runtime("catalog/index.ts", "catalog-runtime.js"),
  simulator,
  bindings("store"),
  bindings("react"),
];
