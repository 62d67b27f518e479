import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "rolldown";
import { describe, expect, test } from "vitest";
import configs, { INTERNAL_NAMES, runtime } from "../rolldown.config.ts";
import { useVirtualTime } from "./support/arena.ts";
import { packed } from "./support/dialects.ts";
import { fullSchema } from "./support/library.ts";
import { ModelServer } from "./support/model-server.ts";
import { Page } from "./support/page.ts";

const cwd = fileURLToPath(new URL("../../", import.meta.url));
const bundle = async (config: BuildOptions) => (await build({ ...config, cwd, write: false })).output[0];
const [packedBundle, catalogBundle] = await Promise.all(configs.map(bundle));
const unshortened = await bundle(runtime("index.ts", "runtime.js"));

test.each([
  { built: packedBundle, own: "packed/", other: "catalog/" },
  { built: catalogBundle, own: "catalog/", other: "packed/" },
])("the bundle with $own has no package, and nothing from $other", ({ built, own, other }) => {
  const inputs = built.moduleIds.map((id) => id.replace(/.*\/web\/src\/client\//, ""));
  expect(inputs).toEqual(expect.arrayContaining(["seat.ts", "playback.ts", expect.stringMatching(`^${own}`)]));
  expect(inputs.filter((path) => path.startsWith(other) || path.includes("node_modules"))).toEqual([]);
  expect(built.exports).toEqual(["LinkSimulator", "createConnect"]);
});

describe("the packed client, as it is shipped", () => {
  useVirtualTime();

  test("is at most 15,000 bytes with gzip", () => {
    expect(gzipSync(packedBundle.code).length).toBeLessThanOrEqual(15_000);
  });

  test("has no name shortened that a page, a schema, a built-in object or a string spells", () => {
    // The compiler's package for this platform declares every built-in object.
    const libs = readdirSync(`${cwd}node_modules/@typescript`, { recursive: true, encoding: "utf8" })
      .filter((path) => /lib\.(dom|es)[\w.]*\.d\.ts$/.test(path))
      .map((path) => `node_modules/@typescript/${path}`);
    const members = [...libs, "web/src/client/api.ts", "web/src/client/schema.ts"].flatMap(
      (path) => readFileSync(cwd + path, "utf8").match(/(?<=readonly |^ +)\w+(?=\??[:(<])/gm) ?? [],
    );
    const spelled = new Set([...members, ...(unshortened.code.match(/(?<=["'`])\w+(?=["'`])/g) ?? [])]);
    const isSpelled = (name: string) => spelled.has(name);
    expect(["reclaimed", "maxBytes", "pagehide", "splice", "written"].every(isSpelled)).toBe(true);
    expect(INTERNAL_NAMES.filter(isSpelled)).toEqual([]);
  });

  test("guesses, returns after a drop and takes its seat back after a reload", async () => {
    const { createConnect } = new Function(`${packedBundle.code}; return tickwire;`)();
    const page = new Page();
    const server = new ModelServer({ ...packed, load: () => createConnect(fullSchema) });
    const game = await server.join();
    game.guess("mark", (view: { me: { fuel: number } }) => {
      view.me.fuel -= 10;
    });
    const outcome = game.send.mark({ at: 0, serial: 3 });
    expect(game.sample().me.fuel).toBe(990);
    server.end();
    server.x = 40;
    await server.run(2000);
    expect([await outcome, game.sample().me]).toMatchObject([
      { ok: false, reason: "no 3" },
      { fuel: 1000, x: 40 },
    ]);
    page.fire("pagehide");
    new Page(page.stored);
    expect((await server.join()).reclaimed).toBe(true);
  });
});
