import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { enter } from "../../arena/e2e/page.ts";
import { launchChromium, open, SMALL, screenshot, stopDrawing } from "./chromium.ts";
import { LIGHT, nodesOn } from "./dashboard.ts";
import { startNextRelease, startNode } from "./demo.ts";
import { startProxy } from "./proxy.ts";
import { freePort, startRedis } from "./redis.ts";

let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

const seatOf = (page: Page) => page.evaluate(() => ({ instanceId: game.instanceId, id: game.latest.me.id }));

/** Whether the page's game has the event that only the next release has. */
function isOnNextRelease(page: Page): Promise<boolean> {
  return page.evaluate(() => {
    try {
      game.on("Announced" as never, () => {});
      return true;
    } catch {
      return false;
    }
  });
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await stopDrawing(page);
  await page.locator("#hud").waitFor();
}

/** A page's script, with a node's client bundled into it. */
async function bundleWithClient(nodeUrl: string, script: string): Promise<string> {
  const contents = (await (await fetch(`${nodeUrl}arena/client.js`)).text()) + script;
  const { outputFiles } = await build({ stdin: { contents }, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles[0]?.text ?? "";
}

test("a page that is reloaded mid-deploy gets back to its seat on the old node, for as long as that runs", async () => {
  const redis = await startRedis(onTestFinished);
  const [oldPort, nextPort] = [await freePort(), await freePort()];
  const balancer = await startProxy(oldPort);
  const { origin } = new URL(balancer.arenaUrl);
  const old = await startNode(redis.url, oldPort, onTestFinished, "--allow-origin", origin);
  const oldClient = new RegExp(`^${old.url}arena/client.js$`);
  const visit = async (wire: string, name: string) =>
    enter(await stopDrawing(await open(browser, `${balancer.arenaUrl}?room=den&wire=${wire}`, SMALL, oldClient)), name);
  const [next, ada, bob] = await Promise.all([
    startNextRelease(redis.url, nextPort),
    visit("packed", "Ada"),
    visit("catalog", "Bob"),
  ]);
  const seats = [await seatOf(ada), await seatOf(bob)];

  old.drain();
  const dashboard = await open(browser, next.dashboardUrl, LIGHT);
  const states = async () => Object.fromEntries((await nodesOn(dashboard)).map(([node, state]) => [node, state]));
  await expect
    .poll(states)
    .toEqual({ [`http://127.0.0.1:${oldPort}`]: "draining", [`http://127.0.0.1:${nextPort} this node`]: "up" });
  const schemas = (await nodesOn(dashboard)).map((cells) => cells.at(-1)?.match(/arena (\w{8})/)?.[1]);
  expect(new Set(schemas).size).toBe(2);
  await screenshot(dashboard, "dashboard-deploy");
  balancer.cut();
  balancer.mend(nextPort);

  for (const [index, page] of [ada, bob].entries()) {
    await reload(page);
    expect(await seatOf(page)).toEqual(seats[index]);
    expect([await page.evaluate(() => game.reclaimed), await isOnNextRelease(page)]).toEqual([true, false]);
    expect(await page.evaluate(() => game.send.boost())).toEqual({ ok: true, status: "applied" });
  }
  await bob.close();

  const bundled = await bundleWithClient(
    next.url,
    'connect({ name: "Ada" }, { room: "den" }).then((it) => window.game = it);',
  );
  await ada.goto(`${origin}/`);
  await ada.addScriptTag({ type: "module", content: bundled });
  await ada.waitForFunction(() => "game" in window);
  expect(await seatOf(ada)).toEqual(seats[0]);

  // The match ends, and its node with it, while the tab is between two pages.
  await ada.goto(`${origin}/`);
  const closing = await fetch(`${old.dashboardUrl}api/close?game=arena&id=${seats[0]?.instanceId}`, { method: "POST" });
  expect(closing.ok).toBe(true);
  await expect.poll(states).toEqual({ [`http://127.0.0.1:${nextPort} this node`]: "up" });
  await ada.goto(`${balancer.arenaUrl}?room=den&wire=packed`);
  await ada.locator("#hud").waitFor();
  expect([await ada.evaluate(() => game.reclaimed), await isOnNextRelease(ada)]).toEqual([false, true]);
});
