import { expect, test } from "vitest";
import { estimate } from "../src/estimate.ts";
import { invalidRuns } from "../src/report.ts";
import { type Job, nameOf, type Run } from "../src/runs.ts";
import { compared, planOf } from "./support.ts";

const MATCH = "--scenes match --wires packed1";
const sizesTried = (runs: Run[]) =>
  runs.filter((run) => run.wire === "colyseus" && run.role !== "engine").map((run) => `${run.role} ${run.scale}`);
const holding = (largest: number) => (job: Job) => job.wire === "colyseus" && job.scale > largest && { updatesPerS: 9 };

test("each round runs every system, and each floor has its wire's frame size", async () => {
  const { runs } = await compared("--scenes arena --wires packed1,packed2 --repeat 2");

  const round = ["packed1", "packed2"]
    .flatMap((wire) => ["engine", "server", "floor"].map((role) => `arena ${wire} ${role}`))
    .concat("arena colyseus engine", "arena colyseus server");
  expect(runs.filter((run) => run.role !== "search").map(nameOf)).toEqual([...round, ...round]);
  expect(runs.filter((run) => run.role === "floor").map((run) => run.frameBytes)).toEqual([700, 140, 700, 140]);
});

test("Colyseus is halved until it holds the rate, in the first round alone", async () => {
  const { runs } = await compared(MATCH, holding(0.25));

  expect(sizesTried(runs)).toEqual(["search 1", "search 0.5", "search 0.25", ...Array(3).fill("server 0.25")]);
  expect(runs.filter((run) => run.role === "engine").every((run) => run.scale === 1)).toBe(true);
});

test.each([
  [19, ["search 1", "server 1"]],
  [18.9, ["search 1", "search 1", "search 0.5", "server 0.5"]],
])("a near miss in a short trial is settled by a full run, here of %d updates a second", async (rate, expected) => {
  const { runs } = await compared(`${MATCH} --repeat 1`, ({ role, scale }) => {
    return scale === 1 && { updatesPerS: role === "search" ? 17 : rate };
  });

  expect(sizesTried(runs)).toEqual(expected);
});

test.each([
  [65, 1],
  [66, 0.5],
  [3000, 0.25],
])(
  "sizes are skipped where the engine alone would take over a core: at %d µs, the first is %d",
  async (engineUs, scale) => {
    const { runs } = await compared(`${MATCH} --repeat 1`, () => ({ engineUs }));

    expect(sizesTried(runs)).toEqual([`search ${scale}`, `server ${scale}`]);
  },
);

test("a trial that fails with no figures is reported", async () => {
  const { runs } = await compared(
    MATCH,
    ({ role, scale }) => role === "search" && scale === 1 && { valid: false, updatesPerS: null, fault: "it crashed" },
  );

  expect(invalidRuns(runs).map((run) => run.fault)).toEqual(["it crashed"]);
});

test("a search that finds no size ends, and is reported", async () => {
  const { runs } = await compared(MATCH, holding(0));

  expect(invalidRuns(runs).map((run) => run.fault)).toEqual(["it held the rate at no size"]);
});

test("a run that is not valid is tried once more, and a server with no valid run gets no floor", async () => {
  const { runs } = await compared(`${MATCH} --repeat 1 --no-colyseus`, ({ role }) => ({ valid: role !== "server" }));

  expect(runs.map((run) => run.role)).toEqual(["engine", "server", "server"]);
});

test("growth is ten times the size of a crowd that is measured beside it", async () => {
  const { runs } = await compared("--scenes growth --repeat 1 --scale 0.5");

  expect(runs.map((run) => `${nameOf(run)} ${run.scale}`)).toEqual([
    "crowd packed2 engine 0.5",
    "crowd packed2 growth 5",
  ]);
});

test("the estimate counts a longer warm-up once for each run on sockets", async () => {
  const seconds = async (warmup: number) =>
    (await estimate(planOf(`${MATCH} --no-colyseus --warmup ${warmup}`))).seconds;

  expect((await seconds(20)) - (await seconds(10))).toBe(3 * 2 * 10);
});
