import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, open, overflows, PHONE, screenshot } from "./chromium.ts";
import { button, card, costsOn, DARK, LIGHT, legendOn, numberIn, painted, play, termsIn } from "./dashboard.ts";
import { shareDemo } from "./demo.ts";

const demo = shareDemo();
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** Ada and Bob, one on each wire, in an arena of their own. */
async function fly(room: string) {
  const ada = await play(demo.url, "arena", { name: "Ada" }, { room });
  const bob = await play(demo.url, "arena", { name: "Bob" }, { room, wire: "catalog" });
  return { ada, bob, url: `${demo.dashboardUrl}#game=arena&id=${ada.instanceId}` };
}

test("the lists and charts fill as players join, and lead to an instance's own", async () => {
  const page = await open(browser, demo.dashboardUrl, LIGHT);
  await page.getByText("No instance is running.").waitFor();
  expect(await card(page, "Nodes").count()).toBe(0);
  const { ada } = await fly("lists");
  await play(demo.url, "dice", { name: "Cy", rules: null });

  await expect.poll(() => termsIn(page.locator(".tiles"))).toMatchObject({ Players: "3", Instances: "2" });
  await expect
    .poll(() => termsIn(card(page, "Bytes sent")))
    .toMatchObject({ arena: expect.stringMatching(/^[1-9].* k?B\/s$/) });
  await expect
    .poll(() => termsIn(card(page, "Tick time")))
    .toMatchObject({ arena: expect.stringMatching(/[1-9].* ms$/) });
  await expect.poll(() => termsIn(card(page, "Skipped updates"))).toEqual({ arena: "0/s", dice: "0/s" });
  await expect.poll(async () => (await painted(card(page, "Bytes sent"), "arena")).count).toBeGreaterThan(5);
  await screenshot(page, "dashboard-overview");

  await page.getByRole("link", { name: "dice" }).click();
  await card(page, "Instances of dice").getByText("public").waitFor();
  await page.goBack();
  await page.getByLabel("Find an id, room or pool").fill("nowhere");
  await page.getByText("No instance matches.").waitFor();
  await page.getByLabel("Find an id, room or pool").fill("LIS");
  await page.getByRole("link", { name: `#${ada.instanceId} lists` }).click();

  await expect
    .poll(() => card(page, "Players").getByRole("listitem").allTextContents())
    .toEqual([expect.stringMatching(/^Ada.*packed 2/), expect.stringMatching(/^Bob.*catalog/)]);
  await expect
    .poll(() => termsIn(card(page, "Tick time")))
    .toMatchObject({ p99: expect.stringMatching(/[1-9].* ms$/) });
  await expect
    .poll(() => termsIn(card(page, "Bytes sent")))
    .toMatchObject({ sent: expect.stringMatching(/^[1-9].* k?B\/s$/) });
  // Or the players would leave first, and the page would ask for an instance that has ended.
  await page.close();
});

test("the map pans, zooms and fits, and a click shows an object's live fields", async () => {
  const { ada, url } = await fly("map");
  const page = await open(browser, url, DARK);
  const [world, fields] = [card(page, "World"), card(page, "Fields")];
  const map = world.locator("canvas");
  await expect.poll(() => legendOn(page)).toMatchObject({ instance: 1, player: 2 });
  const topRock = async () => painted(world, "Rock").then(({ x, y }) => ({ x, y }));
  // With only rocks shown, nothing covers one or takes its click.
  for (const type of [/^player/, /^Pickup/]) await button(world, type).click();
  await expect.poll(async () => (await painted(world, "Pickup")).count).toBe(0);
  const fitted = await topRock();

  await map.hover({ position: { x: 200, y: 200 } });
  await page.mouse.down();
  await map.hover({ position: { x: 210, y: 240 } });
  await page.mouse.up();
  await expect.poll(topRock).toEqual({ x: fitted.x + 10, y: fitted.y + 40 });
  await page.mouse.wheel(0, 300);
  await expect.poll(topRock).not.toEqual({ x: fitted.x + 10, y: fitted.y + 40 });
  await button(page, "Fit").click();
  await expect.poll(topRock).toEqual(fitted);

  // The zoom buttons lie over the map's top edge.
  await map.press("ArrowUp");
  await expect.poll(topRock).toEqual({ x: fitted.x, y: fitted.y + 60 });
  await map.click({ position: await topRock() });
  await expect.poll(async () => Object.keys(await termsIn(fields)).sort()).toEqual(["radius", "x", "y"]);
  await button(world, /^player/).click();

  await page.getByLabel("Find an object").fill("ada");
  await button(card(page, "Objects"), /^Ada/).press("Enter");
  await expect.poll(() => termsIn(fields)).toMatchObject({ name: '"Ada"', fuel: "100" });
  await page.reload();
  await expect.poll(() => termsIn(fields)).toMatchObject({ name: '"Ada"', fuel: "100" });
  const { x, y } = await termsIn(fields);
  await ada.send.boost();
  await expect.poll(() => termsIn(fields)).not.toMatchObject({ x, y });
});

test("seeing as a pilot shows just the rocks that its client holds, on either wire", async () => {
  const { ada, bob, url } = await fly("views");
  const page = await open(browser, url, LIGHT);
  await page.getByLabel("Find an object").fill("Rock");
  const all = (await legendOn(page)).Rock;
  const listed = async () => (await card(page, "Objects").locator(".number").allInnerTexts()).map((at) => at.trim());

  for (const [name, pilot] of Object.entries({ Ada: ada, Bob: bob })) {
    await button(page, `See as ${name}`).click();
    await page.getByText(`Seeing as ${name}`).waitFor();
    const held = pilot.sample().entities.Rock.map(({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`);
    expect(held.length).toBeLessThan(all);
    await expect.poll(async () => (await listed()).sort()).toEqual(held.sort());
  }
  await screenshot(page, "dashboard-see-as");
  await button(page, "See everything").click();
  await expect.poll(() => legendOn(page)).toMatchObject({ Rock: all });
});

test("seeing as a gambler hides the other's dice, and a name stays text, on a phone", async () => {
  const name = "<img src=x>";
  const ada = await play(
    demo.url,
    "dice",
    { name: "Ada", rules: { seats: 2, dice: 3, turnSeconds: 120 } },
    { createRoom: true },
  );
  const room = ada.sample().instance.code;
  const eve = await play(demo.url, "dice", { name, rules: null }, { room, wire: "catalog" });
  await ada.send.start();
  await expect.poll(() => eve.sample().me.dice).toHaveLength(3);
  const hand = `[${eve.sample().me.dice.join(", ")}]`;

  const page = await open(browser, `${demo.dashboardUrl}#game=dice&id=${ada.instanceId}`, { ...DARK, ...PHONE });
  const fields = card(page, "Fields");
  await button(card(page, "World"), /^<img src=x> #/).click();
  await expect.poll(() => termsIn(fields)).toMatchObject({ name: `"${name}"`, dice: hand });
  await button(page, "See as Ada").click();
  await expect.poll(() => termsIn(fields)).not.toMatchObject({ dice: hand });
  expect(await termsIn(fields)).toMatchObject({ name: `"${name}"`, diceLeft: "3" });
  await button(page, `See as ${name}`).click();
  await expect.poll(() => termsIn(fields)).toMatchObject({ dice: hand });
  await screenshot(page, "dashboard-phone");

  await button(page, `Kick ${name}`).click();
  await page.getByRole("dialog", { name: `Kick ${name}?` }).waitFor();
  expect(await page.locator("main img").count()).toBe(0);
  expect(await overflows(page)).toBe(false);
});

test("lock, kick and close reach the clients, the last two only once confirmed", async () => {
  const { ada, bob, url } = await fly("orders");
  const page = await open(browser, url, LIGHT, /status of 404/);
  const dialog = page.getByRole("dialog");
  const joinCy = () => play(demo.url, "arena", { name: "Cy" }, { room: "orders" });

  await button(page, "Lock").click();
  await page.getByText("Locked", { exact: true }).waitFor();
  await expect(joinCy()).rejects.toMatchObject({ code: 1013 });
  await button(page, "Unlock").click();
  await button(page, "Lock").waitFor();
  const cy = await joinCy();

  await button(page, "Kick Ada").click();
  await page.keyboard.press("Enter");
  await button(page, "See as Bob").click();
  await button(page, "Kick Bob").click();
  await screenshot(page, "dashboard-confirm");
  await button(dialog, "Kick").click();
  expect(await bob.closed).toMatchObject({ code: 4100, reason: "removed by the server's operator" });
  await page.getByText("The player that you were seeing as has left.").waitFor();
  await expect.poll(() => card(page, "Players").locator(".name").allTextContents()).toEqual(["Ada", "Cy"]);

  await button(page, "Close").click();
  await dialog.waitFor();
  expect([ada.status, cy.status]).toEqual(["connected", "connected"]);
  await button(dialog, "Close instance").click();
  for (const { closed } of [ada, cy]) expect(await closed).toMatchObject({ reason: "closed by the server's operator" });
  await page.getByText(`Instance #${ada.instanceId} of arena is gone.`).waitFor();
});

test("the bandwidth table adds up, and is asked for only while it can be seen", async () => {
  const { ada, bob, url } = await fly("costs");
  const page = await open(browser, url, LIGHT);
  const asked: string[] = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await page.waitForRequest("**/api/overview");
  expect(asked).not.toContain("/api/bandwidth");

  await page.getByRole("link", { name: "Bandwidth" }).click();
  await card(page, "Bandwidth").getByText("to all clients in").waitFor();
  await Promise.all([ada.send.boost(), bob.send.boost(), bob.send.beam({ aim: 1, compensate: false })]);
  const rowOf = async (type: string, field: string) =>
    (await costsOn(page)).find(([[name]]) => name.startsWith(type))?.find(([name]) => name === field);
  await expect.poll(async () => numberIn((await rowOf("Beamed", "angle"))?.[1] ?? "")).toBeGreaterThan(0);
  const [, , , , ...facts] = (await rowOf("player", "health")) ?? [];
  expect(facts).toEqual(["7", "0 to 100", expect.stringMatching(/100$/), "", "0"]);

  const groups = await costsOn(page);
  const [overhead, total] = groups.pop() ?? [];
  expect([overhead[0], total[0], total[2]]).toEqual(["overhead", "Total", "100.0%"]);
  for (const column of [1, 2]) {
    const sum = (rows: string[][]) => rows.reduce((sum, row) => sum + Math.round(numberIn(row[column] || "0") * 10), 0);
    expect(sum([...groups.map(([type]) => type), overhead])).toBe(sum([total]));
    for (const [type, ...fields] of groups) expect(sum(fields), type[0]).toBe(sum([type]));
  }
  await screenshot(page, "dashboard-bandwidth");
  await button(page, "Fold").click();
  await expect.poll(async () => (await costsOn(page)).flat().length).toBe(groups.length + 2);

  // Headless Chromium never hides a tab, so the page is told that it has, and its clock is run on.
  await page.clock.install();
  await page.reload();
  await card(page, "Bandwidth").getByText("Total").waitFor();
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await page.clock.runFor(1);
  asked.length = 0;
  await page.clock.runFor(10_000);
  expect(asked).toEqual([]);
  await setHidden(false);
  await expect.poll(() => asked).toContain("/api/bandwidth");
});
