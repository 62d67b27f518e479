import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { beginJournal, readJournal } from "../src/journal.ts";
import { argumentsFor, outcomeOf } from "../src/launcher.ts";
import { compared, planOf } from "./support.ts";

function newFile(): string {
  const folder = mkdtempSync(join(tmpdir(), "tickwire-compare-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "runs.jsonl");
}

test.each([
  ["--scenes match,lobby", '--scenes has "lobby"'],
  ["--wires morse", '--wires has "morse"'],
  ["--repeat 1.5", "Give a whole number from 1"],
  ["--seconds 0", "Give more than 0"],
  ["--warmup=", "Give 0 or more"],
  ["--scale 2", "up to 1"],
  ["--fast", "--fast"],
])("%s is refused", (flags, message) => {
  expect(() => planOf(flags)).toThrow(message);
});

test("a comparison is read back as it was written", async () => {
  const file = newFile();
  const { runs, ...heading } = await compared("");

  runs.forEach(beginJournal(file, heading));

  expect(readJournal(file)).toEqual({ ...heading, runs });
});

test("a file of something else is refused", () => {
  const file = newFile();
  writeFileSync(file, '{"valid":true}\n');

  expect(() => readJournal(file)).toThrow("its first line is not a plan");
});

test.each([
  [1, '{"valid":false}', "[main] INFO Serving\nNot valid: bot1 lacks a drone\n", "bot1 lacks a drone"],
  [1, "", "[main] INFO Serving\nThe server failed: no port\n", "The server failed: no port"],
  [null, '{"valid":true}', "", "it was killed, or hung"],
  [0, "", "", "it gave no figures"],
])("a run that ends with %s and prints %j is not valid", (status, stdout, stderr, fault) => {
  expect(outcomeOf(status, stdout, stderr)).toEqual({ valid: false, fault });
});

test("a run's figures are its last line", () => {
  expect(outcomeOf(0, 'noise\n{"valid":true,"bytes":7}\n', "")).toEqual({ valid: true, bytes: 7 });
});

test("the JVM's flags go to Tickwire alone", () => {
  const job = { scene: "match", role: "engine", scale: 1, warmup: 5, seconds: 3 } as const;

  expect(argumentsFor({ ...job, wire: "catalog" }, ["-Xmx1g"])).toContain("--jvm-flag=-Xmx1g");
  expect(argumentsFor({ ...job, wire: "colyseus" }, ["-Xmx1g"]).join(" ")).toBe(
    "match --scale=1 --warmup=5 --seconds=3 --engine",
  );
});
