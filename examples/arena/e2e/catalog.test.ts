import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, open, PHONE, SMALL, screenshot } from "../../demo/e2e/chromium.ts";
import { shareDemo, startDemo } from "../../demo/e2e/demo.ts";
import { enter, paints, shipOn, viewOf } from "./page.ts";
import { fireUntil, watchBullets, watchFlight } from "./watch.ts";

const shared = shareDemo();
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

function clientsLoadedBy(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const paths = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
    return paths.filter((path) => path.endsWith("client.js"));
  });
}

function overlapping(page: Page, id: string, others: string[]): Promise<string[]> {
  return page.evaluate(
    ({ id, others }) => {
      const boxOf = (id: string) => (document.getElementById(id) as HTMLElement).getBoundingClientRect();
      const box = boxOf(id);
      return others.filter((other) => {
        const { left, right, top, bottom } = boxOf(other);
        return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
      });
    },
    { id, others },
  );
}

/** Collects the first message of each of a page's sockets. */
function welcomesOf(page: Page): Buffer[] {
  const welcomes: Buffer[] = [];
  page.on("websocket", (socket) => socket.once("framereceived", ({ payload }) => welcomes.push(payload as Buffer)));
  return welcomes;
}

test("a catalog page and a packed page share a room, and see each other fly and shoot", async () => {
  const ada = await enter(await open(browser, `${shared.arenaUrl}?room=a+%C3%A9&wire=catalog`), "Ada");
  const link = await ada.getByRole("link", { name: "try packed" }).getAttribute("href");
  const bob = await enter(await open(browser, link as string), "Bob");
  await Promise.all([paints(ada, "Bob"), paints(bob, "Ada")]);
  expect(await ada.locator("#wire").textContent()).toBe("catalog wire · try packed");
  expect(await bob.locator("#wire").textContent()).toBe("packed wire · try catalog");
  expect(await clientsLoadedBy(ada)).toEqual(["/arena/catalog-client.js"]);
  expect(await clientsLoadedBy(bob)).toEqual(["/arena/client.js"]);

  const packedAda = await shipOn(bob, "Ada");
  const { x, y, angle, pilot } = (await viewOf(ada)).me;
  expect(packedAda).toMatchObject({
    x: expect.closeTo(x, 0),
    y: expect.closeTo(y, 0),
    angle: expect.closeTo(angle, 6),
    pilot,
  });

  const [adasShot, bobsShot] = [await watchBullets(bob, "Ada"), await watchBullets(ada, "Bob")];
  await Promise.all([fireUntil(ada, adasShot), fireUntil(bob, bobsShot)]);
  await expect.poll(() => ada.locator("#stats").textContent()).toMatch(/^\d of [1-9] shots hit$/);

  const flights = [await watchFlight(ada, "Bob"), await watchFlight(bob, "Ada")];
  await Promise.all([ada.keyboard.down("ArrowUp"), bob.keyboard.down("ArrowUp")]);
  await Promise.all(flights.map((flown) => flown()));
  await expect.poll(() => ada.locator("#leaderboard .pilot").allTextContents()).toEqual(["Ada", "Bob"]);
  expect(await ada.evaluate(() => game.anomalies)).toBe(0);
});

test("a ship that is destroyed is never seen on its way to where it starts again", async () => {
  const url = `${shared.arenaUrl}?room=duel`;
  const ada = await enter(await open(browser, `${url}&wire=catalog`), "Ada");
  const bob = await enter(await open(browser, url, SMALL), "Bob");
  const seen = await ada.evaluateHandle(() => {
    const seen = { places: new Set<string>(), died: false, reborn: false };
    setInterval(() => {
      const { x, y, health } = game.sample().me;
      seen.places.add(`${x} ${y}`);
      seen.died ||= health === 0;
      seen.reborn ||= seen.died && health > 0;
    });
    return seen;
  });

  await bob.keyboard.down("Space");
  await ada.locator("#feed li", { hasText: "Bob▸Ada" }).first().waitFor();
  await bob.keyboard.up("Space");
  await ada.waitForFunction(({ reborn }) => reborn, seen);

  expect(await seen.evaluate(({ places }) => places.size)).toBe(2);
});

test("the minimap counts what is out of view, and only the catalog wire has it", async () => {
  const { arenaUrl: url } = await startDemo({ bots: 30 });
  const page = await enter(await open(browser, `${url}?wire=catalog`), "Ada");
  await expect
    .poll(() => page.locator("#minimap span").allTextContents())
    .toEqual(["31 ships", expect.stringMatching(/^\d+ pickups$/)]);
  await page.waitForFunction(() => game.latest.players.length < 31);
  await page.waitForFunction(() => {
    const canvas = document.getElementById("map") as HTMLCanvasElement;
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
      0,
      0,
      canvas.width,
      canvas.height,
    );
    const isShip = (red: number, i: number) => i % 4 === 0 && red > 200 && (data[i + 1] as number) < 120;
    return data.filter(isShip).length > 1000;
  });
  await page.keyboard.down("Space");
  await page.locator("#feed li").first().waitFor();
  await screenshot(page, "catalog");

  await page.getByRole("link", { name: "try packed" }).click();
  await page.locator("#wire", { hasText: "packed wire" }).waitFor();
  await enter(page, "Ada");
  expect(await page.locator("#minimap").isHidden()).toBe(true);
});

test("a phone's minimap and panel are clear of the rest of its HUD, upright and on its side", async () => {
  const { arenaUrl: url } = await startDemo({ bots: 30 });
  const phone = await enter(await open(browser, `${url}?wire=catalog`, PHONE), "Ada");
  await phone.locator("#feed li").first().waitFor();
  for (const [name, width, height] of [
    ["upright", 390, 844],
    ["sideways", 667, 375],
  ] as const) {
    await phone.setViewportSize({ width, height });
    await screenshot(phone, `catalog-phone-${name}`);
    const controls = ["gauges", "wire", "stick", "fire", "boost", "beam", "panel"];
    expect(await overlapping(phone, "minimap", ["leaderboard", "clock", "feed", ...controls])).toEqual([]);

    await phone.getByText("Simulate lag").tap();
    expect(await overlapping(phone, "dials", controls)).toEqual([]);
    await phone.getByRole("switch", { name: "Prediction" }).tap();
    expect(await phone.evaluate(() => game.prediction)).toBe(name === "sideways");
    await phone.getByText("Simulate lag").tap();
  }
});

test("a reload gets a WELCOME without the catalog, unless its copy is damaged", async () => {
  const { arenaUrl: url } = shared;
  const catalog = await (await fetch(`${url}catalog.json`)).text();
  const page = await open(browser, `${url}?wire=catalog`);
  const welcomes = welcomesOf(page);
  await enter(page, "Ada");
  await page.reload();
  await page.locator("#hud").waitFor();
  await page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage)) localStorage.setItem(key, text.replace("health", "wealth"));
  });
  await page.reload();
  await page.locator("#hud").waitFor();

  expect(welcomes.map((welcome) => welcome.includes(catalog))).toEqual([true, false, true]);
  expect(welcomes[1]).toHaveLength(46);
  expect((await viewOf(page)).me.health).toBe(100);
});

test("any name fits the catalog wire's payload", async () => {
  const { arenaUrl: url } = shared;
  const page = await open(browser, `${url}?wire=catalog`);
  for (const [typed, shown] of [
    ["\u0001".repeat(99), /^Pilot \d+$/],
    ["船".repeat(99), /^船{32}$/],
    [`"${"😀".repeat(99)}`, /^"(😀){15}\ufffd$/],
  ] as const) {
    // Set from a script, a value is not held to the field's limit.
    await page
      .getByLabel("Your name")
      .evaluate((field: HTMLInputElement, value) => Object.assign(field, { value }), typed);
    await page.locator("#play").click();
    await page.locator("#hud").waitFor();
    expect((await viewOf(page)).me.pilot.name).toMatch(shown);
    await page.evaluate(() => game.close());
    await page.locator("#lobby").waitFor();
  }
});
