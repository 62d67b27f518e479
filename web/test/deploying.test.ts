import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "rolldown";
import { describe, expect, test, vi } from "vitest";
import configs from "../rolldown.config.ts";
import type { ConnectOptions } from "../src/client/api.ts";
import type { Field, Schema } from "../src/client/schema.ts";
import { useVirtualTime } from "./support/arena.ts";
import { catalog, packed } from "./support/dialects.ts";
import { fullSchema } from "./support/library.ts";
import { ModelServer } from "./support/model-server.ts";
import { Page } from "./support/page.ts";

const [OLD, NEW] = [0x1111_1111, 0x2222_2222];
const OLD_CLIENT_URL = "http://game.test/arena/client.js?instance=7";
const ENDED_CLIENT_URL = "http://game.test/arena/client.js?instance=3";

// The client as it is shipped, with a stand-in for its `import()`, which in Node can't load a URL.
const cwd = fileURLToPath(new URL("../../", import.meta.url));
const { code } = (await build({ ...(configs[0] as BuildOptions), cwd, write: false })).output[0];
const loadRuntime = new Function("importModule", `${code.replace("import(", "importModule(")}; return tickwire;`);

useVirtualTime();

/** A page has played with the old client, and is reloaded. From then on it gets the new one. */
async function reloadedMidDeploy(options: ConnectOptions = {}, newSchema: Schema = fullSchema) {
  const clientOf = (schema: Schema, hash: number, moduleUrl?: string) =>
    loadRuntime(importModule).createConnect(schema, hash, moduleUrl);
  const importModule = vi.fn(
    async (_url: string): Promise<object> => ({
      connect: clientOf(fullSchema, OLD, "http://old.test/arena/client.js"),
    }),
  );
  let served = () => clientOf(fullSchema, OLD);
  const server = new ModelServer({
    ...packed,
    load: () => served(),
    // It stands for the nodes of both schemas, so it welcomes each client with the hash in its hello.
    talk(socket) {
      const talk = packed.talk(socket);
      const hash = (socket.sent[0] as Uint8Array).subarray(1, 5);
      return { ...talk, welcome: (...given) => Uint8Array.of(...hash, ...talk.welcome(...given).subarray(4)) };
    },
  });
  let page = new Page();
  const reload = () => {
    page.fire("pagehide");
    server.silence();
    vi.clearAllTimers();
    page = new Page(page.stored);
  };
  await server.join(options);
  reload();
  served = () => clientOf(newSchema, NEW);
  /** Those of every connection so far. */
  const hashes = () =>
    server.connections.map(({ socket: { sent } }) => sent[0] && Buffer.from(sent[0]).readUInt32BE(1));
  return { server, importModule, reload, hashes, stored: page.stored };
}

/** Puts before the tab's one seat another, which an earlier page left with other join fields and never came back for. */
function leaveEndedSeat(stored: Map<string, string>) {
  const [key, text] = [...stored][0] as [string, string];
  stored.clear();
  stored.set(`${key}Bob`, text.replace('"instanceId":7', '"instanceId":3')).set(key, text);
}

describe("a page whose seat is of another schema", () => {
  test("takes it back with that schema's client, again and again", async () => {
    const { server, importModule, reload, hashes } = await reloadedMidDeploy({ room: "Den" });
    for (const serial of [1, 2]) {
      const game = await server.join({ room: "Den", token: "pass" });
      const outcome = game.send.mark({ at: 0, serial });
      await server.run(100);
      expect([game.reclaimed, await outcome]).toEqual([true, { ok: true, status: "applied" }]);
      expect(server.latest.talk?.asked).toMatchObject({ verb: "claim", token: "pass" });
      reload();
    }
    expect([server.seats.length, hashes()]).toEqual([1, [OLD, OLD, OLD]]);
    expect(importModule.mock.calls).toEqual([[OLD_CLIENT_URL], [OLD_CLIENT_URL]]);
  });

  test("asks the server that it knows, under its path and with its TLS", async () => {
    const options = { url: "wss://news.test/games/" };
    const { server, importModule } = await reloadedMidDeploy(options);
    expect((await server.join(options)).reclaimed).toBe(true);
    expect(importModule).toHaveBeenCalledExactlyOnceWith("https://news.test/games/arena/client.js?instance=7");
    expect(server.latest.socket.url).toBe("wss://news.test/games/arena?instance=7");
  });

  test("takes it back though the new schema has one more join field", async () => {
    const team: Field = { name: "team", type: "int" };
    const { server } = await reloadedMidDeploy({}, { ...fullSchema, join: [...fullSchema.join, team] });
    expect((await server.join({}, { name: "Ada", team: 2 })).reclaimed).toBe(true);
  });

  test("has its own schema for the next match", async () => {
    const { server, importModule, hashes } = await reloadedMidDeploy();
    (await server.join()).close();
    expect((await server.join()).reclaimed).toBe(false);
    expect([hashes(), importModule.mock.calls.length]).toEqual([[OLD, OLD, NEW], 1]);
  });

  test.each<[string, () => Promise<object>, number]>([
    ["is empty", async () => ({}), 500],
    ["can't be loaded", () => Promise.reject(new TypeError("Failed to fetch")), 500],
    ["never comes", () => new Promise(() => {}), 10_500],
  ])("takes a new seat if the module %s, and forgets the old one", async (_, answer, waitMs) => {
    const { server, importModule, reload, hashes, stored } = await reloadedMidDeploy();
    importModule.mockImplementation(answer);
    const connecting = server.dial();
    await server.run(waitMs);
    expect([(await connecting).reclaimed, stored.size]).toEqual([false, 1]);
    reload();
    expect((await server.join()).reclaimed).toBe(true);
    expect([hashes(), importModule.mock.calls.length]).toEqual([[OLD, NEW, NEW], 1]);
  });

  test("takes a new seat with its own schema if the old one has gone", async () => {
    const { server, hashes, stored } = await reloadedMidDeploy();
    server.seats = [];
    const connecting = server.dial();
    await server.run(600);
    expect([(await connecting).reclaimed, hashes(), stored.size]).toEqual([false, [OLD, OLD, NEW], 1]);
  });

  test("takes a new seat with its own schema if it joins under another name", async () => {
    const { server, hashes } = await reloadedMidDeploy();
    expect([(await server.join({}, { name: "Bob" })).reclaimed, hashes()]).toEqual([false, [OLD, NEW]]);
  });

  test("takes it back though the tab still has a seat in an instance that has ended", async () => {
    const { server, importModule, stored } = await reloadedMidDeploy();
    leaveEndedSeat(stored);
    importModule.mockResolvedValueOnce({});
    expect([(await server.join()).reclaimed, server.seats.length]).toEqual([true, 1]);
    expect(importModule.mock.calls).toEqual([[ENDED_CLIENT_URL], [OLD_CLIENT_URL]]);
  });

  test("forgets all of the old seats once it has a new one", async () => {
    const { server, importModule, stored } = await reloadedMidDeploy();
    leaveEndedSeat(stored);
    importModule.mockResolvedValue({});
    expect([(await server.join()).reclaimed, stored.size]).toEqual([false, 1]);
  });

  test("keeps it through a connect that gets no seat at all", async () => {
    const { server } = await reloadedMidDeploy();
    server.answer = [1013];
    await expect(server.join()).rejects.toMatchObject({ code: 1013 });
    server.answer = undefined;
    expect([(await server.join()).reclaimed, server.seats.length]).toEqual([true, 1]);
  });

  test.each<ConnectOptions>([{ reclaim: false }, { reconnect: false }, { room: "den" }, { url: "http://other.test" }])(
    "loads nothing with %j, and leaves that seat alone",
    async (options) => {
      const { server, importModule } = await reloadedMidDeploy();
      expect((await server.join(options)).reclaimed).toBe(false);
      expect(importModule).not.toHaveBeenCalled();
      expect((await server.join()).reclaimed).toBe(true);
    },
  );

  test("leaves it alone while it is being played", async () => {
    const { server, importModule, hashes, stored } = await reloadedMidDeploy();
    const game = await server.join();
    expect([(await server.join()).reclaimed, game.status, stored.size]).toEqual([false, "connected", 2]);
    expect([hashes(), importModule.mock.calls.length]).toEqual([[OLD, OLD, NEW], 1]);
  });

  test("looks for no third client when the server gives one of the wrong schema", async () => {
    const { server, importModule, hashes } = await reloadedMidDeploy();
    importModule.mockResolvedValue({ connect: loadRuntime(importModule).createConnect(fullSchema, NEW) });
    expect((await server.join()).reclaimed).toBe(false);
    expect([hashes(), importModule.mock.calls.length]).toEqual([[OLD, NEW], 1]);
  });
});

test.each([
  ["other join fields", packed],
  ["the catalog wire", catalog],
])("a seat that was left with %s is not taken for one of another schema", async (_, dialect) => {
  const page = new Page();
  await new ModelServer(dialect).join({}, { name: "Bob" });
  page.fire("pagehide");
  new Page(page.stored);
  const importModule = vi.fn();
  const server = new ModelServer({ ...packed, load: () => loadRuntime(importModule).createConnect(fullSchema, 0) });
  expect([(await server.join()).reclaimed, page.stored.size]).toEqual([false, 2]);
  expect(importModule).not.toHaveBeenCalled();
});
