import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { enter, viewOf } from "../../arena/e2e/page.ts";
import { launchChromium, open, overflows, PHONE, SMALL, screenshot, stopDrawing } from "./chromium.ts";
import { card, DARK, LIGHT, nodesOn, play } from "./dashboard.ts";
import { type StopLater, startNode } from "./demo.ts";
import { freePort, startRedis } from "./redis.ts";

type Node = Awaited<ReturnType<typeof startNode>>;

const stops: (() => Promise<void>)[] = [];
const stopLater: StopLater = (stop) => void stops.push(stop);
let browser: Browser;
let redis: Awaited<ReturnType<typeof startRedis>>;
let one: Node;
let two: Node;

beforeAll(async () => {
  redis = await startRedis(stopLater);
  const launchNode = async () => startNode(redis.url, await freePort(), stopLater);
  [browser, one, two] = await Promise.all([launchChromium(), launchNode(), launchNode()]);
  // A node lets in the pages of another from the heartbeat at which it hears of it.
  for (const node of [one, two]) {
    await vi.waitUntil(async () => (await metricOf(node, "tickwire_cluster_nodes")) === 2, 60_000);
  }
});

afterAll(() => Promise.all([browser?.close(), ...stops.map((stop) => stop())]));

async function metricOf({ dashboardUrl }: Node, series: string): Promise<number> {
  const lines = (await (await fetch(`${dashboardUrl}metrics`)).text()).split("\n");
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
}

const publicUrlOf = ({ url }: Node) => url.slice(0, -1);

// It comes first, since it counts the players, and the seats of closed pages are held for a while.
test("the dashboard lists the nodes, and says when Redis is out of reach", async () => {
  const page = await open(browser, one.dashboardUrl, LIGHT);
  await play(two.url, "arena", { name: "Ada" }, { room: "listed" });
  await play(one.url, "arena", { name: "Bob" }, { room: "listed" });
  const load = expect.stringMatching(/^<?\d+\.\d%$/);
  const games = expect.stringMatching(/^arena [\da-f]{8}dice [\da-f]{8}$/);
  const rows = expect.arrayContaining([
    [`${publicUrlOf(one)} this node`, "up", load, "0", "0", games],
    [publicUrlOf(two), "up", load, "2", "1", games],
  ]);
  const alert = card(page, "Nodes").getByRole("alert");
  await expect.poll(() => nodesOn(page)).toEqual(rows);
  await screenshot(page, "dashboard-nodes");

  await redis.stop();
  await alert.getByText("Redis is out of reach.").waitFor();
  expect(await nodesOn(page)).toHaveLength(2);
  expect(await metricOf(one, "tickwire_cluster_connected")).toBe(0);
  await screenshot(page, "dashboard-no-redis");

  await redis.start();
  await alert.waitFor({ state: "detached" });
  await expect.poll(() => metricOf(two, "tickwire_cluster_connected")).toBe(1);
  await expect.poll(() => nodesOn(page)).toEqual(rows);
});

test("what a node says of itself stays text, and fits a phone", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(browser, one.dashboardUrl, { ...DARK, ...PHONE });
  const overview = await (await fetch(`${one.dashboardUrl}api/overview`)).json();
  Object.assign(overview.cluster.nodes[1], { url: markup, isSelf: false, games: [{ name: markup, schema: markup }] });
  await page.route("**/api/overview*", (route) => route.fulfill({ json: overview }));

  await expect
    .poll(async () => (await nodesOn(page))[1])
    .toEqual(expect.arrayContaining([markup, `${markup} ${markup}`]));
  expect(await card(page, "Nodes").locator("img, a").count()).toBe(0);
  expect(await overflows(page)).toBe(false);
  await screenshot(page, "dashboard-nodes-phone");
});

test.each(["packed", "catalog"])("two pages that knock on different nodes meet in one room: %s", async (wire) => {
  const redirects = () => metricOf(two, 'tickwire_redirects_total{game="arena"}');
  const redirectsBefore = await redirects();
  const query = `?room=${wire}&wire=${wire}`;
  const ada = await enter(await stopDrawing(await open(browser, one.arenaUrl + query, SMALL)), "Ada");
  const bob = await stopDrawing(await open(browser, two.arenaUrl + query, SMALL));
  const dialled = new Set<string>();
  bob.on("websocket", (socket) => dialled.add(new URL(socket.url()).port));
  await enter(bob, "Bob");

  expect(await bob.evaluate(() => game.instanceId)).toBe(await ada.evaluate(() => game.instanceId));
  for (const page of [ada, bob]) {
    await expect
      .poll(async () => (await viewOf(page)).instance.leaderboard.map(({ pilot }) => pilot.name).sort())
      .toEqual(["Ada", "Bob"]);
  }
  expect([...dialled]).toEqual([two.port, one.port]);
  expect(await redirects()).toBeGreaterThan(redirectsBefore);
});
