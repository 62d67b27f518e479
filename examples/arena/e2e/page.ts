import type { Page } from "playwright-core";
import type { CatalogClient } from "/arena/catalog-client.js";
import type { Client } from "/arena/client.js";

declare global {
  /** In the page. */
  const game: Client & Partial<CatalogClient>;
}

export async function enter(page: Page, name: string): Promise<Page> {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await page.locator("#hud").waitFor();
  return page;
}

/** A copy of what a page is drawing. */
export function viewOf(page: Page) {
  return page.evaluate(() => game.sample());
}

export async function shipOn(page: Page, name: string) {
  return (await viewOf(page)).players.find((ship) => ship.pilot.name === name);
}

/** Waits for the page to write a text on its canvas. */
export function paints(page: Page, expected: string): Promise<void> {
  return page.evaluate(
    (expected) =>
      new Promise<void>((painted) => {
        const { prototype } = CanvasRenderingContext2D;
        const { fillText } = prototype;
        prototype.fillText = function (text, ...place) {
          if (text === expected) painted();
          fillText.call(this, text, ...place);
        };
      }),
    expected,
  );
}
