import { expect, test } from "vitest";
import { chart } from "../src/chart.ts";
import { report } from "../src/report.ts";
import { type Job, Medians, median, nameOf, type Outcome } from "../src/runs.ts";
import { isMet, targetsOf } from "../src/targets.ts";
import { compared } from "./support.ts";

const MATCH = "--scenes match --wires packed2 --no-colyseus";
const only = (name: string, figures: Partial<Outcome>) => (job: Job) => nameOf(job) === name && figures;

async function missed(flags: string, differ?: Parameters<typeof compared>[1]): Promise<string[]> {
  const { plan, runs } = await compared(flags, differ);
  return targetsOf(plan, new Medians(runs)).flatMap((target) =>
    isMet(target) ? [] : `${target.scene}: ${target.name}`,
  );
}

test("a median is the middle value, or the mean of the middle two", () => {
  expect([[100, 9, 20], [4, 1], [7], []].map(median)).toEqual([20, 2.5, 7, undefined]);
});

test("the table has the medians, and each target its ratio and verdict", async () => {
  const journal = await compared(MATCH, ({ role }, nth) => role === "server" && { cpuUs: [13, 90, 11][nth] ?? null });

  expect(report(journal).split("\n")).toEqual(
    expect.arrayContaining([
      "| `match` | `packed2` | 800 | 140 | 13.0 | 10.0 | 0.100 | 8.00 | 20.0 | 55.0 | 150 | 30.0 |",
      "| Bytes, `packed2` over `packed1` | 0.201 (≤ 0.25) met |",
      "| CPU, `packed2` over its floor | 1.30 (≤ 1.25) **missed** |",
    ]),
  );
  expect(report(journal)).not.toMatch(/^- /m);
});

test("a run that is not valid is named, and is in no median", async () => {
  const journal = await compared(`${MATCH} --repeat 1`, ({ role }, nth) => {
    return role === "server" && nth === 0 && { valid: false, cpuUs: 1, fault: "a bot was closed" };
  });

  expect(new Medians(journal.runs).of("match", "packed2", "server", "cpuUs")).toBe(12);
  expect(report(journal)).toContain("**Not valid, and in no median:** match packed2 server: a bot was closed");
});

test("a target with no valid run is not met", async () => {
  const text = report(await compared(MATCH, only("match packed2 floor", { valid: false })));

  expect(text).toContain("| CPU, `packed2` over its floor | **not measured** |");
  expect(text).toContain("**Too few runs:** match packed2 floor has 0 of 3.");
});

test.each<[string, Partial<Outcome>, Partial<Outcome>, string]>([
  ["arena packed2 server", { bytes: 175 }, { bytes: 176 }, "arena: Bytes, `packed2` over `packed1`"],
  ["match packed2 server", { cpuUs: 12.5 }, { cpuUs: 12.6 }, "match: CPU, `packed2` over its floor"],
  ["arena packed2 server", { cpuUs: 12.5 }, { cpuUs: 12.6 }, "arena: CPU, `packed2` over its floor"],
  ["crowd packed2 server", { cpuUs: 14 }, { cpuUs: 14.1 }, "crowd: CPU, `packed2` over its floor"],
  ["crowd catalog server", { cpuUs: 16 }, { cpuUs: 16.1 }, "crowd: CPU, `catalog` over its floor"],
  ["crowd catalog server", { updatesPerS: 19 }, { updatesPerS: 18.9 }, "crowd: CPU, `catalog` over its floor"],
  ["match packed2 engine", { engineUs: 3 }, { engineUs: 3.1 }, "match: Engine, Colyseus over `packed2`"],
  ["arena packed2 engine", { engineUs: 1.2 }, { engineUs: 1.21 }, "arena: Engine, Colyseus over `packed2`"],
  ["crowd packed2 engine", { engineUs: 0.1 }, { engineUs: 0.101 }, "crowd: Engine, Colyseus over `packed2`"],
  ["match packed2 engine", { allocatedBytes: 31.9 }, { allocatedBytes: 32 }, "match: Bytes allocated, `packed2`"],
  ["arena catalog server", { p99GapMs: 65 }, { p99GapMs: 66 }, "arena: p99 gap in ms, `catalog`"],
  ["crowd packed1 server", { liveHeapMb: 48 }, { liveHeapMb: 49 }, "crowd: Live heap in MB, `packed1`"],
  ["crowd packed2 server", { rssMb: 250 }, { rssMb: 251 }, "crowd: Resident MB, `packed2`"],
  [
    "crowd packed2 growth",
    { engineUs: 0.2 },
    { engineUs: 0.21 },
    "crowd: Engine at ten times the size over its own, `packed2`",
  ],
  ["idle packed2 server", { coreShare: 0.099 }, { coreShare: 0.1 }, "idle: Share of a core"],
])("%s meets its target with %o, and misses it with %o", async (name, within, beyond, target) => {
  expect(await missed("", only(name, within))).toEqual([]);
  expect(await missed("", only(name, beyond))).toEqual([target]);
});

test("the chart's bars are in proportion, and it says where Colyseus had fewer viewers", async () => {
  const svg = chart(
    await compared(
      "--scenes match --wires packed1",
      ({ role, scale }) => role === "search" && { updatesPerS: 10 / scale },
    ),
  );

  const widths = (kind: string) =>
    [...svg.matchAll(new RegExp(`width="([\\d.]+)" height="13" class="${kind}"`, "g"))].map(([, width]) =>
      Number(width),
    );
  const [bytes = 0, cpu = 0] = widths("ours");
  const [longest = 0] = widths("theirs");
  expect(bytes / longest).toBeCloseTo(700 / 1100);
  expect(cpu / longest).toBeCloseTo(12 / 50);
  expect(widths("floor").map((width) => width / longest)).toEqual([expect.closeTo(10 / 50)]);
  expect(svg).toContain("400 of 800 in match");
});
