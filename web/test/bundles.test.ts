import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "rolldown";
import { describe, expect, test } from "vitest";
import configs, { INTERNAL_NAMES, runtime } from "../rolldown.config.ts";
import type { Field } from "../src/client/schema.ts";
import type { Json } from "./catalog/support/vectors.ts";
import { pass, useVirtualTime } from "./support/arena.ts";
import { packed } from "./support/dialects.ts";
import { Frames } from "./support/frames.ts";
import { fullSchema } from "./support/library.ts";
import { ModelServer } from "./support/model-server.ts";
import { Page } from "./support/page.ts";
import { ScriptedSocket } from "./support/scripted-socket.ts";

/** The interfaces of a browser whose members the packed client uses. */
const BROWSER_PARTS =
  "WebSocket|(Close|Error|Message)?Event|EventTarget|Storage|Document|Location|URL|Crypto|Performance|Console|Text(En|De)coder\\w*";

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
  expect(built.exports).toEqual(["createConnect"]);
});

describe("the packed client, as it is shipped", () => {
  useVirtualTime();

  test("has no name shortened that a page, a schema, a built-in object or a string spells", () => {
    const read = (path: string) => readFileSync(cwd + path, "utf8");
    // The compiler's package for this platform declares every built-in object.
    const libs = readdirSync(`${cwd}node_modules/@typescript`, { recursive: true, encoding: "utf8" });
    const lib = (name: RegExp) =>
      libs.filter((path) => name.test(path)).map((path) => read(`node_modules/@typescript/${path}`));
    const interfaces = (text: string, names: string) =>
      text.match(new RegExp(`^interface (${names})\\b[^]*?^}`, "gm")) ?? [];
    const members = [
      ...lib(/lib\.es(5|20(1\d|2[0-2]))(?!\.intl)[\w.]*\.d\.ts$/),
      ...interfaces(lib(/lib\.dom\.d\.ts$/).join(), BROWSER_PARTS),
      ...interfaces(read("web/src/client/kept-seat.ts"), "Stored"),
      read("web/src/client/api.ts").replace(/\/\/ The rest is the catalog wire's alone.*/s, ""),
      read("web/src/client/schema.ts"),
    ].flatMap((text) => text.match(/(?<=readonly |^ +)\w+(?=\??[:(<])/gm) ?? []);
    const spelled = new Set([...members, ...(unshortened.code.match(/(?<=["'`])\w+(?=["'`])/g) ?? [])]);
    const isSpelled = (name: string) => spelled.has(name);
    expect(["reclaimed", "maxBytes", "pagehide", "splice", "written", "left"].every(isSpelled)).toBe(true);
    expect(INTERNAL_NAMES.filter(isSpelled)).toEqual([]);
  });

  test.each([
    { what: "those names", names: INTERNAL_NAMES },
    { what: "their short ones", names: [...new Set(packedBundle.code.match(/(?<=\.)[A-Za-z_$]{1,2}\b/g))] },
  ])("plays a game whose fields, types and commands have $what", async ({ names }) => {
    const { createConnect } = new Function(`${packedBundle.code}; return tickwire;`)();
    const fields = names.map((name): Field => ({ name, type: "int" }));
    const tables = fields.map((field) => ({ name: field.name, fields: [field] }));
    const all = (value: number) => Object.fromEntries(names.map((name) => [name, value]));
    const schema = {
      ...fullSchema,
      join: fields,
      instance: [],
      player: fields,
      owner: [],
      entities: tables,
      commands: tables,
    };
    const connecting = createConnect(schema, 0)(all(0), { url: "http://game.test", WebSocket: ScriptedSocket });
    const [socket, frames] = [ScriptedSocket.latest, new Frames(schema)];
    socket.open();
    socket.deliver(frames.welcome(7));
    socket.deliver(frames.update({ appear: [{ type: "player", fields: all(0) }] }));
    const game = await connecting;
    for (const name of names) {
      game.guess(name, (view: Json, params: Json) => {
        view.me[name] = params[name];
        view.spawn(name, params);
      });
      game.send[name](all(1));
    }
    const seen = ({ me, entities } = game.sample()) => [me, ...Object.values(entities).flat()];
    const wanted = (value: number) => [all(value), ...names.map((name) => ({ [name]: value }))];
    expect(seen()).toEqual(wanted(1));
    const appear = names.map((type) => ({ type, fields: all(2) }));
    socket.deliver(frames.update({ ack: names.length, appear, changed: [{ netId: 1, fields: all(2) }] }));
    pass(500);
    expect(seen()).toEqual(wanted(2));
  });

  test("has one import, which it tells a page's bundler to leave alone", () => {
    expect(packedBundle.code.match(/\bimport\((\/\*.*?\*\/)*/g)).toEqual([
      "import(/*webpackIgnore:true*//*@vite-ignore*/",
    ]);
  });

  test("guesses, returns after a drop and takes its seat back after a reload", async () => {
    const { createConnect } = new Function(`${packedBundle.code}; return tickwire;`)();
    const page = new Page();
    const server = new ModelServer({ ...packed, load: () => createConnect(fullSchema, 0) });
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
      { ok: false, status: "refused", reason: "no 3" },
      { fuel: 1000, x: 40 },
    ]);
    page.fire("pagehide");
    new Page(page.stored);
    expect((await server.join()).reclaimed).toBe(true);
  });
});
