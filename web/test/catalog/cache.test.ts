import { expect, test, vi } from "vitest";
import { createConnect } from "../../src/client/catalog/index.ts";
import { useVirtualTime } from "../support/arena.ts";
import { arena, type Dialling, firstFrame, seated } from "./support/game.ts";

useVirtualTime();

function inABrowser(): Map<string, string> {
  const stored = new Map<string, string>();
  vi.stubGlobal("document", {});
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
  });
  return stored;
}

/** Plays, and tells whether the server had to send its catalog. Without `connect`, the page has just loaded. */
async function downloads(options: Dialling = {}): Promise<boolean> {
  const { game, hello } = await seated(firstFrame(), options);
  expect(game.latest.me.fuel).toBe(1000);
  return !hello().knowsCatalog;
}

test("a catalog is downloaded once for each server, whatever the room", async () => {
  const connect = createConnect("arena");
  expect(await downloads({ connect })).toBe(true);
  expect(await downloads({ connect, room: "den" })).toBe(false);
  expect(await downloads({ connect, url: "http://other.test" })).toBe(true);
  expect(await downloads({ connect })).toBe(false);
});

test("a browser keeps it across page loads, until the server has another", async () => {
  const stored = inABrowser();
  const game = { ...arena(), commands: { wave: [] } };
  expect([await downloads(), await downloads()]).toEqual([true, false]);
  expect([await downloads({ game }), await downloads({ game })]).toEqual([true, false]);
  expect(stored.size).toBe(1);
});

test.each<[string, (text: string) => string]>([
  ["cut short", (text) => text.slice(0, 99)],
  ["still a valid catalog", (text) => text.replace('"u16"', '"u32"')],
  ["empty", () => ""],
])("a stored copy that is damaged, and %s, costs one download", async (_, damage) => {
  const stored = inABrowser();
  await downloads();
  for (const [key, text] of stored) stored.set(key, damage(text));
  expect([await downloads(), await downloads()]).toEqual([true, false]);
});

test("storage that is forbidden or full leaves the copy in memory", async () => {
  const refuse = () => {
    throw new DOMException("no", "SecurityError");
  };
  inABrowser();
  vi.stubGlobal("localStorage", { getItem: refuse, setItem: refuse });
  const connect = createConnect("arena");
  expect([await downloads({ connect }), await downloads({ connect }), await downloads()]).toEqual([true, false, true]);
});
