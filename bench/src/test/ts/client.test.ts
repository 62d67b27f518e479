import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { expect, test } from "vitest";
import configs from "../../../../web/rolldown.config.ts";
import { flight } from "../../main/ts/drones.ts";
import { catalog, packed } from "../../main/ts/recordings.ts";

const cwd = fileURLToPath(new URL("../../../../", import.meta.url));
const [packedBuild, catalogBuild] = await Promise.all(configs.map((config) => build({ ...config, cwd, write: false })));
// It replaces the clock and the timers, so it is loaded after the builds.
const { play, ROUND_UPDATES, WARM_UP_UPDATES } = await import("../../main/ts/play.ts");
const ticks = flight(20, WARM_UP_UPDATES + ROUND_UPDATES);

test.each([
  { wire: "packed", runtime: packedBuild.output[0].code, record: packed },
  { wire: "catalog", runtime: catalogBuild.output[0].code, record: catalog },
])("a run of the $wire client is valid only if it shows the flight", async ({ runtime, record }) => {
  const elsewhere = ticks.map((drones) => drones.map((drone) => ({ ...drone, x: drone.x + 5 })));

  expect((await play(runtime, record(ticks), ticks)).valid).toBe(true);
  expect((await play(runtime, record(ticks), elsewhere)).valid).toBe(false);
});
