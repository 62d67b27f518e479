import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";

/** Begins to watch a ship from a page. The function returned waits until that ship has flown some way. */
export async function watchFlight(page: Page, name: string) {
  const watch = await page.evaluateHandle((name) => {
    const ship = game.sample().players.find(({ pilot }) => pilot.name === name);
    if (!ship) throw new Error(`${name} is not in view.`);
    return { ship, x: ship.x, y: ship.y };
  }, name);
  return () => page.waitForFunction(({ ship, x, y }) => Math.hypot(ship.x - x, ship.y - y) > 40, watch);
}

/** Begins to watch for a pilot's bullets, which may come and go between two looks from here. */
export async function watchBullets(page: Page, name: string) {
  const seen = await page.evaluateHandle((name) => {
    const hue = game.sample().players.find(({ pilot }) => pilot.name === name)?.pilot.hue;
    const seen = { count: 0 };
    game.onAppear("Bullet", (bullet) => bullet.hue === hue && seen.count++);
    return seen;
  }, name);
  return () => page.waitForFunction(({ count }) => count > 0, seen);
}

/** Taps the trigger until a shot is seen. A page that is far behind sends no steps, and a bullet may hit a rock before any update. */
export async function fireUntil(shooter: Page, seen: () => Promise<unknown>): Promise<void> {
  const shot = seen().then(() => true);
  do await shooter.keyboard.press("Space");
  while (!(await Promise.race([shot, setTimeout(5000, false, { ref: false })])));
}
