import fc from "fast-check";
import { expect, test } from "vitest";
import { ledgerOf } from "../src/dashboard/bandwidth/ledger.ts";
import { rates } from "../src/dashboard/charts/history.ts";
import { bytes } from "../src/dashboard/format.ts";
import { Camera } from "../src/dashboard/map/camera.ts";
import { Scene } from "../src/dashboard/map/scene.ts";

const sum = (parts: number[]) => parts.reduce((a, b) => a + b, 0);

function typeOf(fieldBits: number[]) {
  const fields = fieldBits.map((bits) => ({ name: "", bytes: bits / 8, bits: null, ranges: [] }));
  return { name: "", isEvent: false, bytes: sum(fieldBits) / 8, fields };
}

test("the bandwidth table's rounded figures add up, and each is within a tenth of the truth", () => {
  const anyTypes = fc.array(fc.array(fc.nat(1e6)).map(typeOf));
  const property = fc.property(anyTypes, fc.nat(1e5), fc.integer({ min: 1, max: 6000 }), (types, extra, ticks) => {
    const ofTypes = sum(types.map((type) => type.bytes));
    const [all, seconds] = [Math.ceil(ofTypes) + extra, ticks / 60];
    const ledger = ledgerOf({ seconds, bytes: all, overheadBytes: all - ofTypes, types });
    for (const column of ["rateTenths", "percentTenths"]) {
      const added = (rows) => sum(rows.map(({ amount }) => amount[column]));
      expect(added(ledger.types) + ledger.overhead[column]).toBe(ledger.total[column]);
      for (const { amount, fields } of ledger.types) expect(added(fields)).toBe(amount[column]);
    }
    for (const { field, amount } of ledger.types.flatMap(({ fields }) => fields)) {
      expect(Math.abs(amount.rateTenths - (field.bytes * 10) / seconds)).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test("rounding doesn't hide bytes that nothing accounts for", () => {
  const { total, overhead, types } = ledgerOf({ seconds: 1, bytes: 100, overheadBytes: 10, types: [typeOf([80])] });
  expect([types[0].amount.rateTenths, overhead.rateTenths, total.rateTenths]).toEqual([100, 100, 1000]);
});

test("a chart's line breaks over a silence and over a restart", () => {
  const samples = [
    [0, 0],
    [2, 100],
    [60, 900],
    [61, 1000],
    [62, 5],
    [63, 25],
  ];
  const history = samples.map(([atSeconds, sent]) => ({ atSeconds, sample: { nowMs: atSeconds * 1000, sent } }));
  expect(rates(history, ({ sent }) => sent)).toEqual([null, 50, null, 100, null, 20]);
});

test("bytes take the unit that leaves three digits", () => {
  expect([0, 999, 999.6, 12_345, 2.5e9].map(bytes)).toEqual(["0 B", "999 B", "1 kB", "12.3 kB", "2.5 GB"]);
});

test("zooming keeps what is under the pointer there", () => {
  const camera = new Camera();
  camera.frame({ minX: -50, minY: 0, maxX: 50, maxY: 80 }, 640, 480);
  const { x, y } = camera.worldAt({ x: 100, y: 400 });
  const fitting = camera.scale;
  camera.zoom(3, { x: 100, y: 400 });
  expect([camera.left(x), camera.top(y), camera.scale / fitting]).toEqual([100, 400, 3].map((n) => expect.closeTo(n)));
});

test("a marker glides between replies, unless it has leapt", () => {
  const scene = new Scene();
  const detail = { bounds: { minX: 0, minY: 0, maxX: 1000, maxY: 1000 }, view: null };
  const show = (nowMs: number, xs: number[]) =>
    scene.show(
      detail,
      xs.map((x, key) => ({ key, type: "Bee", label: null, x, y: 0 })),
      () => "",
      nowMs,
      true,
    );
  const drawn = () => Array.from(scene.dots.values(), ({ x }) => x);
  show(1000, [0, 500]);
  show(1200, [40, 900]);
  expect([scene.advance(1300), drawn()]).toEqual([true, [20, 900]]);
  expect([scene.advance(1400), drawn()]).toEqual([false, [40, 900]]);
});
