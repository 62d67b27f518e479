import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test.each([
  { entry: "index.ts", own: "packed/", other: "catalog/" },
  { entry: "catalog/index.ts", own: "catalog/", other: "packed/" },
])("the bundle of $entry has no package, and nothing from $other", async ({ entry, own, other }) => {
  const { metafile } = await build({
    absWorkingDir: fileURLToPath(new URL("../src/client/", import.meta.url)),
    entryPoints: [`./${entry}`],
    bundle: true,
    write: false,
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toEqual(
    expect.arrayContaining(["seat.ts", "playback.ts", "link-simulator.ts", expect.stringMatching(`^${own}`)]),
  );
  expect(inputs.filter((path) => path.startsWith(other) || path.includes("node_modules"))).toEqual([]);
});
