import type { Plugin } from "rolldown";
import { minifySync, parseSync, transformSync, Visitor } from "rolldown/utils";
import { arrange } from "./arrange.ts";

/** The commonest letters in minified code come first, because gzip spends the fewest bits on them. */
const LETTERS = [..."etnriaoscludfpmhg_vbjkq"];
const PAIRED = LETTERS.slice(0, 9);
/** The properties of two such letters that the client already has. */
const TAKEN = ["as", "at", "id", "of", "on", "me"];
const PAIRS = LETTERS.flatMap((a) => PAIRED.map((b) => a + b)).filter((name) => !TAKEN.includes(name));
/** The small letters are left to private members. */
const SHARED_NAMES = [..."ETSMNAIORPUCDFLWBGHJKQVXYZ$", ...PAIRS];

/** Tells a page's bundler to leave an `import()` to the browser. The minifier drops these with the other comments. */
const NOT_TO_BUNDLE = "/*webpackIgnore:true*//*@vite-ignore*/";

type Edit = [start: number, end: number, text: string];

/** Minifies a bundle, and shortens its classes' private members and the properties that are named in `shared`. */
export function shorten(shared: readonly string[]): Plugin {
  return {
    name: "shorten",
    renderChunk(bundled, { fileName }) {
      const code = arrange(assignFields(simplify(bundled, fileName), fileName), fileName);
      const firstUse = (name: string) => code.search(new RegExp(`\\.${name}\\b`));
      const inOrder = [...shared].sort((a, b) => firstUse(a) - firstUse(b));
      const cache = Object.fromEntries(inOrder.map((name, i) => [name, nameAt(SHARED_NAMES, i)]));
      const include = new RegExp(`^(${shared.join("|")})$`);
      const minified = minifySync(fileName, code, { compress: { target: "es2022" }, mangleProps: { include, cache } });
      for (const { message } of minified.errors) this.error(message);
      return minified.code.replaceAll("import(", `import(${NOT_TO_BUNDLE}`);
    },
  };
}

/**
 * Makes four changes that a minifier may not, because they are safe only in code that keeps to a rule:
 * - A `#member` becomes a property of one letter. A class with such members is not extended.
 * - A field with no initial value loses its declaration. Nothing lists the properties of a class's instance.
 * - A class is declared with `let`, like its neighbours. None is used before its own line.
 * - A function becomes an arrow. None uses `this`, or is called while the modules load and before its own line.
 */
function simplify(code: string, fileName: string): string {
  const edits: Edit[] = [];
  const classes: string[][] = [];
  new Visitor({
    ClassBody({ body }) {
      classes.push(
        body.flatMap((each) => ("key" in each && each.key.type === "PrivateIdentifier" ? each.key.name : [])),
      );
    },
    "ClassBody:exit": () => classes.pop(),
    PropertyDefinition({ value, start, end }) {
      if (!value) edits.push([start, end, ""]);
    },
    PrivateIdentifier({ name, start, end }) {
      const isDropped = edits.some(([from, to]) => from <= start && start < to);
      if (!isDropped) edits.push([start, end, nameAt(LETTERS, classes.at(-1)?.indexOf(name) ?? -1)]);
    },
    VariableDeclaration({ kind, start, declarations: [first] }) {
      if (kind === "var" && first?.init?.type === "ClassExpression") edits.push([start, start + kind.length, "let"]);
    },
    FunctionDeclaration({ id, body, async, start, end }) {
      if (!id || !body) return;
      edits.push([start, id.end, `let ${id.name} = ${async ? "async" : ""}`]);
      edits.push([body.start - 1, body.start, "=>"], [end, end, ";"]);
    },
  }).visit(parseSync(fileName, code).program);
  return edits
    .sort(([a], [b]) => b - a)
    .reduce((rest, [start, end, text]) => rest.slice(0, start) + text + rest.slice(end), code);
}

/** Moves a field's initial value into its constructor, where it compresses against the assignments that are there. */
function assignFields(code: string, fileName: string): string {
  const lowered = transformSync(fileName, code, { target: "es2021", assumptions: { setPublicClassFields: true } });
  for (const error of lowered.errors) throw error;
  return lowered.code;
}

function nameAt(names: readonly string[], index: number): string {
  const name = names[index];
  if (!name) throw new Error(`There is no short name number ${index}. Add some to web/shorten.ts.`);
  return name;
}
