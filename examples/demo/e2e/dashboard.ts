import type { Locator, Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";

export const LIGHT = { viewport: { width: 1360, height: 860 } } as const;
export const DARK = { ...LIGHT, colorScheme: "dark" } as const;

/** Joins a game from Node, with the client that its server gives. */
export async function play(url: string, game: string, fields: object, { wire = "packed", ...options } = {}) {
  const source = await (await fetch(`${url}${game}/${wire === "packed" ? "" : "catalog-"}client.js`)).text();
  const { connect } = await import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
  const player = await connect(fields, { url, WebSocket, ...options });
  onTestFinished(() => player.close());
  return player;
}

export function card(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export const numberIn = (text: string) => Number.parseFloat(text.replaceAll(",", ""));

/** The terms of a description list, with what each is, leaving out those that only hold others. */
export async function termsIn(within: Locator): Promise<Record<string, string>> {
  const pairs = await within
    .locator("dt:not(:has(+ dd dl))")
    .evaluateAll((terms) => terms.map((term) => [term.textContent, term.nextElementSibling?.textContent]));
  return Object.fromEntries(pairs);
}

/** The cells' texts in each row of the list of nodes. */
export function nodesOn(page: Page): Promise<string[][]> {
  return card(page, "Nodes")
    .locator("tbody tr")
    .evaluateAll((rows: HTMLTableRowElement[]) =>
      rows.map(({ cells }) => Array.from(cells, (cell) => cell.textContent?.trim() ?? "")),
    );
}

export async function legendOn(page: Page): Promise<Record<string, number>> {
  const texts = await page.getByRole("group", { name: "Types" }).getByRole("button").allTextContents();
  return Object.fromEntries(texts.map((text) => text.split(" ")).map(([type, count]) => [type, numberIn(count)]));
}

/** Where a card's canvas has the very colour that its legend gives to a name: how many pixels, and the first. */
export async function painted(within: Locator, name: string) {
  const swatch = within.locator(":is(dt, .legend button)").filter({ hasText: name }).locator(".swatch");
  const colour = await swatch.evaluate((element) => getComputedStyle(element).backgroundColor);
  return within.locator("canvas").evaluate((canvas: HTMLCanvasElement, colour) => {
    const { width, height } = canvas;
    const data = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
    const wanted = colour.match(/\d+/g)?.map(Number) ?? [];
    const found: number[] = [];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const isSolid = data[pixel * 4 + 3] > 200;
      if (isSolid && wanted.every((part, index) => Math.abs(data[pixel * 4 + index] - part) < 4)) found.push(pixel);
    }
    return { count: found.length, x: found[0] % width, y: Math.floor(found[0] / width) };
  }, colour);
}

/** The bandwidth table at one moment: each type's rows, and last the overhead and the total, as their cells' texts. */
export function costsOn(page: Page): Promise<string[][][]> {
  return card(page, "Bandwidth")
    .locator("tbody, tfoot")
    .evaluateAll((groups: HTMLTableSectionElement[]) =>
      groups.map(({ rows }) => Array.from(rows, ({ cells }) => Array.from(cells, (cell) => cell.textContent ?? ""))),
    );
}
