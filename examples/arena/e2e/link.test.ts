import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, open, SMALL, screenshot } from "../../demo/e2e/chromium.ts";
import { shareDemo, startNextArena } from "../../demo/e2e/demo.ts";
import { startProxy } from "../../demo/e2e/proxy.ts";
import { enter, paints, shipOn, viewOf } from "./page.ts";
import { fireUntil, watchFlight } from "./watch.ts";

const demo = shareDemo();
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** A number that the server gave this ship alone. */
async function hueOf(page: Page): Promise<number> {
  return (await viewOf(page)).me.pilot.hue;
}

/** Presses a key between two frames. Tells how far the ship has turned in each frame after it, until it has. */
function turnsAfterKey(page: Page): Promise<{ turned: number; ms: number }[]> {
  return page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    // The page asked for its frame first, so after this one's it has drawn. Its view is updated in place.
    const { me } = game.sample();
    await frame();
    const [angle, start] = [me.angle, performance.now()];
    const frames: { turned: number; ms: number }[] = [];
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
    while (!((frames.at(-1)?.turned ?? 0) > 0.01)) {
      await frame();
      frames.push({ turned: Math.sin(me.angle - angle), ms: performance.now() - start });
    }
    dispatchEvent(new KeyboardEvent("keyup", { code: "KeyD" }));
    return frames;
  });
}

describe.each(["packed", "catalog"])("on the %s wire", (wire) => {
  test("a ship outlives a reload and a cut link, and a second tab gets another", async () => {
    const room = demo.newRoom(wire);
    const proxy = await startProxy(demo.port);
    const ada = await enter(await open(browser, proxy.arenaUrl + room, SMALL), "Ada");
    const hue = await hueOf(ada);
    // A tab that is opened from another starts with a copy of its session storage.
    const [tab] = await Promise.all([ada.waitForEvent("popup"), ada.evaluate(() => void window.open(location.href))]);
    await tab.locator("#hud").waitFor();
    expect(await hueOf(tab)).not.toBe(hue);
    expect(await ada.evaluate(() => game.status)).toBe("connected");
    await tab.evaluate(() => game.close());
    await tab.close();

    const bob = await enter(await open(browser, demo.arenaUrl + room, SMALL), "Bob");
    await ada.reload();
    await ada.locator("#hud").waitFor();
    expect([await hueOf(ada), await ada.evaluate(() => game.reclaimed)]).toEqual([hue, true]);
    await expect.poll(() => bob.locator("#leaderboard .pilot").allTextContents()).toEqual(["Ada", "Bob"]);
    await expect.poll(() => shipOn(bob, "Ada")).toMatchObject({ away: false });

    const seenAway = paints(bob, "Ada (away)");
    proxy.cut();
    await ada.getByRole("alert").filter({ hasText: "Reconnecting" }).waitFor();
    await seenAway;
    proxy.mend();
    await ada.locator("#status").waitFor({ state: "hidden" });
    await expect.poll(() => shipOn(bob, "Ada")).toMatchObject({ away: false, pilot: { hue } });
    const flown = await watchFlight(bob, "Ada");
    await ada.keyboard.down("ArrowUp");
    await flown();
    expect((await viewOf(bob)).players).toHaveLength(2);
  });

  test("at 150 ms one's own ship answers in the next frame, unless prediction is off", async () => {
    const page = await enter(await open(browser, demo.arenaUrl + demo.newRoom(wire), SMALL), "Ada");
    await page.getByText("Simulate lag").click();
    await page.getByLabel("Delay").fill("150");
    await page.waitForFunction(() => (game.rttMs ?? 0) >= 140);

    expect(await turnsAfterKey(page)).toHaveLength(1);

    await page.getByRole("switch", { name: "Prediction" }).click();
    await page.evaluate(() => game.send.boost());
    await page.waitForFunction(() => game.sample().me.fuel < 100); // So the first turn is over on the screen too.
    expect((await turnsAfterKey(page)).at(-1)?.ms).toBeGreaterThan(150);
  });
});

test("the panel leaves the keys to the game, and its drop keeps the ship", async () => {
  const page = await enter(await open(browser, demo.arenaUrl + demo.newRoom(), SMALL), "Ada");
  const hue = await hueOf(page);
  await page.getByText("Simulate lag").click();
  await page.getByLabel("Delay").fill("300");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("switch", { name: "Interpolation" }).focus();
  await fireUntil(page, () => page.waitForFunction(() => game.latest.entities.Bullet.length > 0));
  expect([await page.getByLabel("Delay").inputValue(), await page.evaluate(() => game.interpolation)]).toEqual([
    "300",
    true,
  ]);
  await expect.poll(() => page.locator("#rtt").textContent()).toMatch(/^· ping [3-9]\d\d ms$/);

  await page.getByRole("button", { name: "Drop" }).click();
  await page.locator("#status").waitFor();
  await page.locator("#status").waitFor({ state: "hidden" });
  expect(await hueOf(page)).toBe(hue);
});

test("a page whose server comes back with another game says that it is out of date", async () => {
  const proxy = await startProxy(demo.port);
  const [next, page] = await Promise.all([startNextArena(), open(browser, proxy.arenaUrl, SMALL)]);
  await enter(page, "Ada");

  proxy.cut();
  proxy.mend(next.port);
  await page.getByRole("alert").filter({ hasText: "out of date" }).waitFor();
  await screenshot(page, "out-of-date");

  proxy.cut();
  proxy.mend();
  await page.getByRole("button", { name: "Reload" }).click();
  await page.locator("#hud").waitFor();
});
