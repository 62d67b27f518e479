import type { Locator, Page } from "playwright-core";
import { vi } from "vitest";

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Gives a name in the lobby, presses one of its buttons, and waits for the table. */
export async function enter(page: Page, name: string, button: string): Promise<Page> {
  await page.getByLabel("Your name").fill(name);
  await press(page, button);
  await page.getByLabel("Invite link").waitFor();
  return page;
}

/** Opens a private table whose turns won't run out, and returns its link. */
export async function host(page: Page, name: string, { seats = 3, dice = 1 } = {}): Promise<string> {
  await page.getByLabel("Seats").selectOption(`${seats}`);
  await page.getByLabel("Dice each").selectOption(`${dice}`);
  await page.getByLabel("Seconds a turn").selectOption("120");
  await enter(page, name, "Host a private table");
  return page.getByLabel("Invite link").inputValue();
}

export function chairOf(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** A player's dice as a page shows them: each is a number, or "hidden". */
export function handOn(page: Page, name: string): Promise<(string | null)[]> {
  return chairOf(page, name)
    .locator(".dice .die")
    .evaluateAll((dice) => dice.map((die) => die.ariaLabel));
}

/** Waits for one of the pages to be told that it is its turn. */
export function whoseTurn(pages: Page[]): Promise<Page> {
  return vi.waitFor(async () => {
    for (const page of pages) if (await page.getByText("Your turn.").isVisible()) return page;
    throw new Error("It is nobody's turn.");
  }, 60_000);
}

export async function say(page: Page, text: string): Promise<void> {
  await page.getByLabel("Say something").fill(text);
  await page.keyboard.press("Enter");
}

export function chatOn(page: Page): Promise<string[]> {
  return page.getByRole("log").getByRole("listitem").allInnerTexts();
}
