import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { TARGET } from "./demo.ts";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** Cheap to draw. */
export const SMALL = { viewport: { width: 480, height: 320 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export function launchChromium(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ||
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chromium is on the PATH. Install one, or set CHROMIUM to its path.");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-gpu-compositing",
      "--disable-software-rasterizer",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Opens a page. The test fails if it opens a dialog, or logs an error or loads a URL elsewhere that isn't `expected`. */
export async function open(
  browser: Browser,
  url: string,
  device: BrowserContextOptions = DESKTOP,
  expected?: RegExp,
): Promise<Page> {
  const page = await browser.newPage(device);
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => {
    // The browser itself logs each try to reach a server that is down.
    const isRetry = message.text().startsWith("WebSocket connection to ");
    if (message.type() === "error" && !isRetry && !expected?.test(message.text())) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith(`${new URL(url).origin}/`);
    if (!isOwn && !expected?.test(request.url())) faults.push(request.url());
  });
  page.on("dialog", (dialog) => {
    faults.push(`A dialog said ${dialog.message()}`);
    return dialog.dismiss();
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Ends a page's frames until its next load, so that it leaves the processor to the others. Its game goes on. */
export async function stopDrawing(page: Page): Promise<Page> {
  await page.evaluate(() => void Object.assign(window, { requestAnimationFrame: () => 0 }));
  return page;
}

export function overflows(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

export async function screenshot(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(TARGET, "screenshots", `${name}.png`) });
}
