// Does what docs/install.md says, outside the checkout. Each test builds on those before it.

import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, open, SMALL, screenshot } from "../../examples/demo/e2e/chromium.ts";
import { Machine } from "./machine.ts";

const ROOT = join(import.meta.dirname, "../..");
const TSC = join(ROOT, "node_modules/.bin/tsc");
const VERSION = /<version>(.*?)</.exec(readFileSync(join(ROOT, "pom.xml"), "utf8"))?.[1];
const LIBRARIES = ["cli", "client", "core", "redis", "server", "testkit", "wire"];
const PUBLISHED = ["bom", "parent", ...LIBRARIES].map((name) => `tickwire-${name}`).sort();

const home = mkdtempSync(join(tmpdir(), "tickwire-install-"));
const clone = join(home, "tickwire");
const game = join(home, "my-game");
const packages = join(home, "R&D packages");
const author = new Machine(join(home, "author"));
const colleague = new Machine(join(home, "colleague"));
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

test("a fresh clone makes a game, and installs the libraries that it needs", async () => {
  // A repository of its own takes the files as they are, committed or not.
  const origin = join(home, "origin.git");
  const git = ["git", `--git-dir=${origin}`, `--work-tree=${ROOT}`, "-c", "user.name=test", "-c", "user.email="];
  await author.run(home, "git", "init", "--bare", origin);
  await author.run(ROOT, ...git, "add", "--all");
  await author.run(ROOT, ...git, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot");
  await author.run(home, "git", "clone", pathToFileURL(origin).href, clone);

  expect(await author.run(clone, "./tickwire", "new", "../my-game")).toContain("cd ../my-game\n  mvn\n");
  expect(readdirSync(join(author.repository, "dev/tickwire")).sort()).toEqual(PUBLISHED);
  expect(await author.run(clone, "git", "status", "--porcelain")).toBe("");
});

test("the game runs with one command, and its open page reloads once for a new schema", async () => {
  const first = await author.serve(game, ["mvn"]);
  const ada = await joinAs("<b>Ada", first.url);
  const bob = await joinAs("Bob", first.url);
  await ada.keyboard.down("ArrowRight");
  await expect.poll(() => bob.evaluate("game.latest.players[1]?.x")).toBeGreaterThan(730);
  await ada.keyboard.up("ArrowRight");
  await screenshot(bob, "new-game");
  expect(await bob.textContent("#scores")).toContain("<b>Ada");
  expect(await (await fetch(`${first.dashboardUrl}metrics`)).text()).toContain('game="my-game"');

  // Bob's page is behind a cache that keeps giving it the old client.
  const oldClient = await (await fetch(`${first.url}my-game/client.js`)).text();
  await bob.route("**/client.js", (route) => route.fulfill({ contentType: "text/javascript", body: oldClient }));
  const loads = [ada, bob].map(countLoads);
  await first.stop();
  await expect.poll(() => ada.textContent("#notice")).toBe("Waiting for the server…");
  const runner = join(game, "src/main/java/mygame/Runner.java");
  writeFileSync(runner, readFileSync(runner, "utf8").replace("int hue;", "int hue;\n    @Sync int lives = 3;"));
  await author.serve(game, ["mvn"], { PORT: new URL(first.url).port });

  await ada.waitForFunction("window.game?.latest.me.lives === 3");
  await bob.getByText("out of date").waitFor();
  expect(loads.map((count) => count())).toEqual([1, 1]);
  expect(readFileSync(join(game, "target/client/client.d.ts"), "utf8")).toContain("lives: number");
  await author.run(game, TSC, "--project", "jsconfig.json");
});

test("./pack gives each library with its sources and Javadoc, the command, and the npm package", async () => {
  await author.run(clone, "./pack");
  cpSync(join(clone, "dist"), packages, { recursive: true });
  rmSync(clone, { recursive: true });

  const group = join(packages, "repository/dev/tickwire");
  expect(readdirSync(packages).sort()).toEqual(["repository", `tickwire-client-${VERSION}.tgz`, "tickwire.jar"]);
  expect(readdirSync(group).sort()).toEqual(PUBLISHED);
  const bom = readFileSync(join(group, `tickwire-bom/${VERSION}/tickwire-bom-${VERSION}.pom`), "utf8");
  const jar = (name: string, kind: string) => join(group, `${name}/${VERSION}/${name}-${VERSION}${kind}.jar`);
  for (const name of LIBRARIES.map((library) => `tickwire-${library}`)) {
    expect(bom).toContain(`<artifactId>${name}<`);
    for (const kind of ["", "-sources", "-javadoc"]) expect(existsSync(jar(name, kind)), name + kind).toBe(true);
  }
  // A zip has its entries' names in the clear.
  const javadoc = readFileSync(jar("tickwire-core", "-javadoc"), "latin1");
  expect([javadoc.includes("dev/tickwire/Instance.html"), javadoc.includes("/internal/")]).toEqual([true, false]);
});

test("the packages alone make a game that passes its tests, runs from its jar, and is played from npm", async () => {
  const tickwire = ["java", "-jar", join(packages, "tickwire.jar")];
  const race = join(home, "Space Race");
  expect(await colleague.run(home, ...tickwire, "--version")).toContain(`tickwire ${VERSION}\n`);
  await colleague.run(home, ...tickwire, "new", "Space Race");
  expect(await colleague.run(race, "mvn", "--batch-mode", "package")).toContain("Tests run: 3, Failures: 0, Errors: 0");

  const first = await colleague.serve(home, ["java", "-jar", join(race, "target/space-race.jar")]);
  const ada = await joinAs("Ada", first.url);
  expect(await (await fetch(first.dashboardUrl)).text()).toContain("<title>Tickwire");
  const loads = countLoads(ada);
  const instanceId = await ada.evaluate("game.instanceId");
  await first.stop();
  const { url } = await colleague.serve(home, ["java", "-jar", join(race, "target/space-race.jar")], {
    PORT: new URL(first.url).port,
  });
  await ada.waitForFunction(`game.instanceId !== ${instanceId}`);
  expect(loads()).toBe(0);
  await ada.close();

  await colleague.run(home, ...tickwire, "generate", `${url}space-race`, "--out", "generated");
  expect(readFileSync(join(home, "generated/client.js"))).toEqual(readFileSync(join(race, "target/client/client.js")));
  expect(await playFromNpm(url)).toEqual({
    outcome: { ok: true, status: "applied" },
    name: "Cy",
    gems: 8,
    goal: 10,
    hooks: expect.arrayContaining(["useView"]),
  });
});

async function joinAs(name: string, url: string): Promise<Page> {
  const page = await open(browser, `${url}?name=${encodeURIComponent(name)}`, SMALL);
  await expect.poll(() => page.textContent("#scores")).toContain(name);
  return page;
}

function countLoads(page: Page): () => number {
  let count = 0;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) count++;
  });
  return () => count;
}

async function playFromNpm(url: string): Promise<unknown> {
  const folder = mkdtempSync(join(home, "bot-"));
  writeFileSync(join(folder, "package.json"), "{}");
  cpSync(join(import.meta.dirname, "consumer.mts"), join(folder, "consumer.mts"));
  await colleague.run(folder, "npm", "install", "--no-audit", join(packages, `tickwire-client-${VERSION}.tgz`));
  for (const name of ["react", "ws", "@types"]) {
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  }
  await colleague.run(folder, TSC, "--strict", "--module", "nodenext", "--target", "es2022", "consumer.mts");
  const script = `import { WebSocket } from "ws"; import { play } from "./consumer.mjs";
    console.log(JSON.stringify(await play(${JSON.stringify(url)}, WebSocket)));`;
  return JSON.parse(await colleague.run(folder, "node", "--input-type=module", "--eval", script));
}
