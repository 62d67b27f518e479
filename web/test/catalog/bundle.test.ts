import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the catalog wire builds for a browser with no package and no part of the packed wire", async () => {
  const client = fileURLToPath(new URL("../../src/client/", import.meta.url));
  const { metafile } = await build({
    absWorkingDir: client,
    entryPoints: readdirSync(`${client}catalog`).map((file) => `./catalog/${file}`),
    outdir: "unused",
    bundle: true,
    write: false,
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("wire.ts");
  expect(inputs.filter((path) => /^packed\/|node_modules/.test(path))).toEqual([]);
});
