import { expect, test } from "vitest";
import { arrange } from "../arrange.ts";

function arranged(declarations: string) {
  const code = arrange(`(function (exports) { ${declarations}; exports.run = run; return exports; })({})`, "a.js");
  return { code, run: new Function(`return ${code}`)().run };
}

test("a function or a table with one use moves there, and so do those that it uses", () => {
  const { code, run } = arranged(`
    const TABLE = [4, 5];
    let inner = (index) => TABLE[index];
    let outer = (index) => inner(index) * 2;
    let run = () => outer(1)`);
  expect(run()).toBe(10);
  expect(code).not.toMatch(/TABLE|inner|outer/);
});

test("a function that has moved sees the shared name that a local one would have hidden", () => {
  const { run } = arranged(`
    const width = 3 + 4;
    let area = (height) => width * height;
    let run = (width) => area(width)`);
  expect(run(2)).toBe(14);
});

test.each([
  ["a list that is filled later", "const shared = []; let run = () => shared"],
  ["an instance", "const shared = new Map(); let run = () => shared"],
  ["a function that is handed on", "let shared = () => 1; let run = () => shared"],
  ["a class", "let Shared = class {}; let run = () => new Shared().constructor"],
])("%s stays one object", (_, declarations) => {
  const { run } = arranged(declarations);
  expect(run()).toBe(run());
});
