import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, open, PHONE, SMALL, screenshot } from "../../demo/e2e/chromium.ts";
import { shareDemo, startDemo } from "../../demo/e2e/demo.ts";
import { startProxy } from "../../demo/e2e/proxy.ts";
import { enter, paints, shipOn, viewOf } from "./page.ts";
import { fireUntil, watchBullets, watchFlight } from "./watch.ts";

const shared = shareDemo();
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** The second player arrives close to the first, and facing them. */
async function meet(firstName: string, secondName: string): Promise<[Page, Page]> {
  const url = shared.arenaUrl + shared.newRoom();
  const first = await enter(await open(browser, url), firstName);
  const second = await enter(await open(browser, url), secondName);
  await Promise.all([paints(first, secondName), paints(second, firstName)]);
  return [first, second];
}

test("two pages see each other fly, by arrows and by WASD", async () => {
  const [ada, bob] = await meet("Ada", "Bob");
  const flights = [await watchFlight(ada, "Bob"), await watchFlight(bob, "Ada")];

  await Promise.all([ada.keyboard.down("ArrowUp"), bob.keyboard.down("w")]);
  await Promise.all(flights.map((flown) => flown()));
  await Promise.all([ada.keyboard.up("ArrowUp"), bob.keyboard.up("w")]);

  for (const [page, key] of [
    [ada, "ArrowLeft"],
    [bob, "d"],
  ] as const) {
    const { angle } = (await viewOf(page)).me;
    await page.keyboard.down(key);
    await page.waitForFunction((angle) => Math.cos(game.sample().me.angle - angle) < 0.5, angle);
  }
});

test("two pages see each other shoot, and hits do damage", async () => {
  const [ada, bob] = await meet("Ada", "Bob");
  const adasShot = await watchBullets(bob, "Ada");
  const bobsShot = await watchBullets(ada, "Bob");
  const adasHealth = await bob.evaluateHandle(() => {
    const seen = new Set<number | undefined>();
    game.onUpdate(({ players }) => seen.add(players.find(({ pilot }) => pilot.name === "Ada")?.health));
    return seen;
  });

  await fireUntil(ada, adasShot);
  await bob.keyboard.down("Space");
  await bobsShot();
  await screenshot(ada, "under-fire");

  await expect.poll(() => ada.locator("#leaderboard li").allTextContents()).toEqual(["1Bob1", "2Ada0"]);
  await bob.waitForFunction((seen) => seen.has(0), adasHealth);
  expect(await adasHealth.evaluate((seen) => [...seen].some((health) => health && health < 100))).toBe(true);
});

test("fuel is its owner's secret, and running out is refused in words", async () => {
  const [ada, bob] = await meet("Ada", "Bob");
  expect((await viewOf(ada)).me.fuel).toBe(100);
  expect(await shipOn(bob, "Ada")).toMatchObject({ health: 100 });
  expect(await shipOn(bob, "Ada")).not.toHaveProperty("fuel");

  await expect
    .poll(async () => {
      await ada.keyboard.press("ArrowDown");
      return ada.locator("#notice").textContent();
    })
    .toBe("Out of fuel");
  expect((await viewOf(bob)).me.fuel).toBe(100);
  expect(await bob.locator("#notice").textContent()).not.toBe("Out of fuel");
});

test("a name that looks like HTML stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const [ada, other] = await meet("Ada", name);
  const feed = await ada.evaluateHandle(() => {
    const lines: (string | null | undefined)[] = [];
    const list = document.getElementById("feed") as HTMLElement;
    new MutationObserver(() => lines.push(list.firstChild?.textContent)).observe(list, { childList: true });
    return lines;
  });

  await other.keyboard.down("Space");

  await expect.poll(() => feed.jsonValue()).toContain(`${name}▸Ada`);
  await expect.poll(() => ada.locator("#leaderboard li").first().textContent()).toBe(`1${name}1`);
  await screenshot(ada, "odd-name");
  expect(await ada.locator("img").count()).toBe(0);
});

test("a phone flies with one thumb while the other fires, and can boost and beam", async () => {
  const phone = await open(browser, shared.arenaUrl + shared.newRoom(), PHONE);
  await screenshot(phone, "phone-lobby");
  await phone.getByLabel("Your name").fill("Ada");
  await phone.getByRole("button", { name: "Play" }).tap();
  await phone.locator("#hud").waitFor();
  const flown = await watchFlight(phone, "Ada");
  const shot = await watchBullets(phone, "Ada");

  const middleOf = async (selector: string, id: number) => {
    const box = await phone.locator(selector).boundingBox();
    if (!box) throw new Error(`${selector} is not shown.`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, id };
  };
  const [stick, fire] = [await middleOf("#stick", 0), await middleOf("#fire", 1)];
  const screen = await phone.context().newCDPSession(phone);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [stick, fire] });
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ ...stick, y: stick.y - 50 }, fire],
  });

  await Promise.all([flown(), shot()]);
  await expect.poll(async () => (await viewOf(phone)).me.angle).toBeCloseTo(1.5 * Math.PI, 1);
  await screenshot(phone, "phone");

  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await phone.waitForFunction(() => !game.latest.me.thrusting && game.latest.entities.Bullet.length === 0);
  await phone.locator("#boost").tap();
  await phone.waitForFunction(() => game.latest.me.fuel < 100);
  await phone.locator("#beam").tap();
  await phone.waitForFunction(() => game.latest.me.chargeSteps > 0);
});

test("a page in a room meets only those who named it", async () => {
  const { arenaUrl: url } = shared;
  const ada = await enter(await open(browser, `${url}?room=a+%C3%A9`, SMALL), "Ada");
  const bob = await enter(await open(browser, `${url}?room=a`, SMALL), "Bob");
  await enter(await open(browser, `${url}?room=a+%C3%A9`, SMALL), "Cy");

  await expect.poll(() => ada.locator("#leaderboard .pilot").allTextContents()).toEqual(["Ada", "Cy"]);
  await expect.poll(() => bob.locator("#leaderboard .pilot").allTextContents()).toEqual(["Bob"]);
});

test("a page among bots shows its traffic, says when the server restarts, and joins again", async () => {
  const demo = await startDemo({ bots: 20 });
  const proxy = await startProxy(demo.port);
  const page = await open(browser, proxy.arenaUrl);
  await screenshot(page, "lobby");
  await enter(page, "Ada");
  await expect.poll(() => page.locator("#network").textContent()).toMatch(/^[1-9]\d* B\/s$/);
  await page.locator("#feed li", { hasText: "Bot " }).first().waitFor();
  await screenshot(page, "bots");

  await demo.stop();
  await page.getByRole("alert").filter({ hasText: "Reconnecting" }).waitFor();

  proxy.mend(shared.port);
  await page.getByRole("alert").filter({ hasText: "no longer has your ship" }).waitFor();
  await screenshot(page, "seat-lost");
  await page.getByRole("button", { name: "Join again" }).click();
  await expect.poll(() => page.locator("#leaderboard .pilot").allTextContents()).toEqual(["Ada"]);
  const flown = await watchFlight(page, "Ada");
  await page.keyboard.down("ArrowUp");
  await flown();
});
