import type { BuildOptions } from "rolldown";

/**
 * Properties that the packed client's own modules share, and that its bundle shortens to stay within its size. A name
 * may be here only if no page, schema, stored seat or built-in object has to know it, and no code spells it in a string.
 */
export const INTERNAL_NAMES = `
  ack acknowledge angles arrive atKnot atMs atPadding backlogTicks badMessage bits bitsLeft bodies broken clock
  coast countedBytes distance draft dueTick early fade fadedTick fitCommand greet guessed hashText
  hello hold intervalTicks isStep kept knotTick lateHello layers leadTicks legAt lengthBits listeners mirror misses
  motions moves msUntil noInstance normal noteStatus objectsOf onEnd onRefused onSeated onWelcome opened openWire
  otherNode otherSchema outcome ownPlayer pendingSteps period place predicts preview quats readUpdate readWelcome
  receive reclaims redraw refusal report restart seat seatGone settle settled short silence slerp spawns
  startTick subprotocols succeed suspect teleported textMessage tickMs tickShift ticket tooLarge topic valueAt
  velocity watcher wire writeFarewell writes zeroWidthItems
`
  .trim()
  .split(/\s+/);

/** A script that declares `tickwire`, to which a server adds a game's exports. */
export function runtime(entry: string, file: string, mangled?: string[]): BuildOptions {
  const minify = mangled ? { mangleProps: { include: new RegExp(`^(${mangled.join("|")})$`) } } : true;
  return {
    input: `web/src/client/${entry}`,
    transform: { target: "es2022" },
    output: { file: `web/dist/${file}`, format: "iife", name: "tickwire", minify, generatedCode: { symbols: false } },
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
