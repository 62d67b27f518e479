import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DESKTOP, launchChromium, open, overflows, PHONE, screenshot } from "../../demo/e2e/chromium.ts";
import { shareDemo } from "../../demo/e2e/demo.ts";
import { startProxy } from "../../demo/e2e/proxy.ts";
import { chairOf, chatOn, enter, handOn, host, press, say, whoseTurn } from "./page.ts";

const LIGHT = { ...DESKTOP, reducedMotion: "reduce" } as const;
const DARK_PHONE = { ...PHONE, reducedMotion: "reduce", colorScheme: "dark" } as const;
const FACE = expect.stringMatching(/^[1-6]$/);

const demo = shareDemo();
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** One player bids, and the next calls it. */
async function playToTheReveal(pages: Page[]): Promise<void> {
  const bidder = await whoseTurn(pages);
  await press(bidder, /^Bid/);
  await press(await whoseTurn(pages.filter((page) => page !== bidder)), "Liar!");
  await Promise.all(pages.map((page) => page.getByText("loses a die").waitFor()));
}

test("three pages play a whole game, on both wires, and two of them reload in the middle of a round", async () => {
  const ada = await open(browser, demo.diceUrl, LIGHT);
  const link = await host(ada, "Ada", { seats: 3, dice: 2 });
  expect(ada.url()).toBe(link);
  const bob = await enter(await open(browser, `${link}&wire=catalog`, LIGHT), "Bob", "Take a seat");
  const cy = await enter(await open(browser, link, DARK_PHONE), "Cy", "Take a seat");
  const pages = [ada, bob, cy];
  await say(bob, "Good luck");
  await press(ada, "Start the game");

  const opener = await whoseTurn(pages);
  const early = pages.find((page) => page !== opener) as Page;
  await press(early, /^Bid/);
  await early.getByRole("alert").getByText("It is not your turn").waitFor();
  await press(opener, /^Bid/);
  await Promise.all(pages.map((page) => page.getByText(/^says /).waitFor()));

  const hands = { Ada: await handOn(ada, "Ada"), Bob: await handOn(bob, "Bob"), Cy: await handOn(cy, "Cy") };
  expect(Object.values(hands)).toEqual(Array(3).fill([FACE, FACE]));
  for (const [page, name] of [
    [ada, "Ada"],
    [bob, "Bob"],
  ] as const) {
    await page.reload();
    await chairOf(page, name).getByText("you").waitFor();
    expect(await handOn(page, name)).toEqual(hands[name]);
    expect(await handOn(page, "Cy")).toEqual(["hidden", "hidden"]);
    expect(await chatOn(page)).toContain("Bob Good luck");
  }
  await screenshot(cy, "dice-phone");
  expect(await overflows(cy)).toBe(false);

  await press(await whoseTurn(pages), "Liar!");
  for (const [name, hand] of Object.entries(hands)) await expect.poll(() => handOn(cy, name)).toEqual(hand);

  for (let round = 2; ; round++) {
    await Promise.all(pages.map((page) => press(page, /^Continue/)));
    await Promise.all(pages.map((page) => page.getByText(new RegExp(`^Round ${round} |Bots take the free`)).waitFor()));
    if (await ada.getByRole("button", { name: "Play again" }).isVisible()) break;
    await playToTheReveal(pages);
  }
  const verdicts = await Promise.all(pages.map((page) => page.locator(".winner").textContent()));
  const winner = Object.keys(hands)[verdicts.indexOf("You win!")];
  expect(verdicts.sort()).toEqual([`${winner} wins!`, `${winner} wins!`, "You win!"]);
  await screenshot(ada, "dice-winner");

  await press(ada, "Play again");
  await cy.getByText("Round 1 · 6 dice in play").waitFor();
});

test("a mistyped code names no room, a sloppy one works, and markup stays text", async () => {
  const name = "<img src=x>";
  const line = "<script>alert(1)</script><img src=x onerror=alert(1)>";
  const ada = await open(browser, demo.diceUrl, LIGHT);
  const code = new URL(await host(ada, name)).searchParams.get("code") as string;

  const bob = await open(browser, demo.diceUrl, DARK_PHONE);
  await bob.getByLabel("Table code").fill(code.slice(1));
  await press(bob, "Enter");
  await bob.getByRole("alert").getByText("There is no such room").waitFor();
  await press(bob, "Back to the lobby");
  await bob.getByLabel("Table code").fill(`  ${code.toLowerCase()} `);
  await enter(bob, "船".repeat(99), "Enter");

  await say(ada, line);
  await expect.poll(() => chatOn(bob)).toContain(`${name} ${line}`);
  expect(await bob.locator(".chair h2").allTextContents()).toEqual([name, "船".repeat(16)]);
  expect(await bob.locator("#root :is(img, script)").count()).toBe(0);
  expect(await overflows(bob)).toBe(false);
});

test("the lobby lists a public table, and a latecomer watches it without seeing a hand", async () => {
  const name = "<b>Ada</b>";
  const bob = await open(browser, demo.diceUrl, LIGHT);
  const ada = await enter(await open(browser, demo.diceUrl, LIGHT), name, "Quick play");
  await bob.getByText(`${name}'s table`).waitFor();
  await screenshot(bob, "dice-lobby");
  await enter(bob, "Bob", "Join");
  await press(ada, "Start the game");
  await bob.getByText("Round 1 · 20 dice in play").waitFor();

  const cy = await open(browser, ada.url(), LIGHT);
  await press(cy, "Take a seat");
  await press(cy, "Watch instead");
  await expect.poll(() => cy.getByRole("img", { name: "hidden" }).count()).toBe(20);
  await ada.getByText("1 watching").waitFor();
  await say(cy, "Hello");
  await expect.poll(() => chatOn(ada)).toContain("Guest 1watching Hello");

  await bob.goBack();
  await expect.poll(() => chatOn(cy)).toContainEqual(expect.stringMatching(/^Bob leaves, and \w+ takes over/));
  await bob.getByText(/^Round \d+ · 1 of 4 seats · 1 watching$/).waitFor();
  expect(await bob.getByRole("listitem").getByRole("button").allTextContents()).toEqual(["Watch"]);
});

test("a page says when its link is down, and the others see it away", async () => {
  const proxy = await startProxy(demo.port);
  const ada = await open(browser, proxy.diceUrl, LIGHT);
  const { search } = new URL(await host(ada, "Ada"));
  const bob = await enter(await open(browser, demo.diceUrl + search, LIGHT), "Bob", "Take a seat");

  proxy.cut();
  await ada.getByText("Reconnecting…").waitFor();
  await chairOf(bob, "Ada").getByText("away").waitFor();
  proxy.mend();
  await ada.getByText("Connected", { exact: true }).waitFor();
  await bob.getByText("Waiting for Ada to start").waitFor();
});

test("a phone shows a full table and the moves at once, and a turn's clock runs down", async () => {
  const ada = await open(browser, demo.diceUrl, { ...DARK_PHONE, viewport: { width: 390, height: 700 } });
  await host(ada, "Ada", { seats: 6, dice: 5 });
  await press(ada, "Start the game");
  await expect.poll(async () => Number.parseInt(await ada.getByRole("timer").innerText(), 10)).toBeLessThan(119);

  const bottom = (button: Element) => button.getBoundingClientRect().bottom + scrollY;
  expect(await ada.getByRole("button", { name: "Liar!" }).evaluate(bottom)).toBeLessThanOrEqual(700);
  expect(await overflows(ada)).toBe(false);
});
