import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, open, screenshot } from "./chromium.ts";
import { button, card, DARK, LIGHT, legendOn, painted, play } from "./dashboard.ts";
import { startDemo, startSwarm } from "./demo.ts";

let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

test("a server with a token shows nothing until it is given, and the tab remembers it", async () => {
  const adminToken = "a-token-for-this-test";
  const { url, dashboardUrl } = await startDemo({ adminToken });
  const ada = await play(url, "arena", { name: "Ada" });
  const page = await open(browser, `${dashboardUrl}#game=arena&id=${ada.instanceId}`, LIGHT, /status of 401/);
  const give = async (token: string) => {
    await page.getByLabel("Admin token").fill(token);
    await page.keyboard.press("Enter");
  };

  await give("пароль");
  await page.getByRole("alert").getByText("only ASCII").waitFor();
  await give("not-the-right-token");
  await page.getByRole("alert").getByText("The server refused that token.").waitFor();
  await screenshot(page, "dashboard-token");
  await give(adminToken);
  await button(page, "See as Ada").waitFor();
  await page.reload();
  await button(page, "Lock").click();
  await button(page, "Unlock").waitFor();
  expect(page.url()).not.toContain(adminToken);
});

test("a huge world, a clamped field, a hung tick and a dead server each say so", async () => {
  const { url, dashboardUrl, stop } = await startSwarm();
  const keeper = await play(url, "swarm", {});
  const page = await open(
    browser,
    `${dashboardUrl}#game=swarm&id=${keeper.instanceId}`,
    DARK,
    /status of 503|net::ERR_/,
  );
  const alert = page.getByRole("alert");

  await page.getByText("showing 20,000 of 21,002 objects").waitFor();
  expect(await legendOn(page)).toEqual({ instance: 1, player: 1, Bee: 19_998 });
  await expect.poll(async () => (await painted(card(page, "World"), "Bee")).count).toBeGreaterThan(20_000);
  await screenshot(page, "dashboard-swarm");

  const bare = page.waitForResponse(/api\/instance\?.*bare/);
  await page.getByRole("link", { name: "Bandwidth" }).click();
  expect(await (await bare).json()).toMatchObject({ objects: [], summary: { players: 1 } });
  const honey = page.getByRole("row", { name: /^honey/ });
  await honey.getByRole("cell", { name: "40", exact: true }).waitFor();
  expect(await alert.count()).toBe(0);
  await keeper.send.overfill();
  await alert.getByText("player.honey is declared as 0 to 100 but was 40 to 250").waitFor();
  expect(await honey.getByRole("cell").last().textContent()).toMatch(/^[1-9]\d* · [\d.]+%$/);
  await screenshot(page, "dashboard-clamped");
  await button(page, "Count from now").click();
  await honey.getByRole("cell", { name: "250", exact: true }).waitFor();

  keeper.send.hang().catch(() => {});
  await alert.getByText("This instance isn't responding.").waitFor();
  await screenshot(page, "dashboard-hung");
  await stop();
  await alert.getByText("The server isn't answering.").waitFor();
  await page.getByText("Offline").waitFor();
  await screenshot(page, "dashboard-down");
});
