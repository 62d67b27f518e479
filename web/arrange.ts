import { type ESTree, minifySync, parseSync, Visitor } from "rolldown/utils";

/** In this order, because like compresses against like. No constant's value needs a class or a function of ours. */
const KINDS = ["constant", "ArrowFunctionExpression", "ClassExpression", "export"];

interface Move {
  readonly use: ESTree.Span;
  readonly value: ESTree.Span;
}

/**
 * Arranges a bundle's declarations for gzip: it groups them by kind, and writes a function or a table that has only one
 * use in the place of that use. The bundle is one function, whose own functions are all arrows.
 */
export function arrange(bundle: string, fileName: string): string {
  const [start, end] = [bundle.indexOf("{") + 1, bundle.lastIndexOf("return")];
  // Every local name becomes a letter or two, so none can hide a shared name from a function that has moved.
  const { code, errors } = minifySync(fileName, bundle.slice(start, end), {
    compress: false,
    mangle: { toplevel: false },
  });
  for (const error of errors) throw error;
  const { program } = parseSync(fileName, code);
  const moves = movesIn(program);
  const write = (node: ESTree.Span): string =>
    moves
      .filter(({ use }) => node.start <= use.start && use.end <= node.end)
      .reduceRight(
        (text, { use, value }) =>
          `${text.slice(0, use.start - node.start)}(${write(value)})${text.slice(use.end - node.start)}`,
        code.slice(node.start, node.end),
      );
  const kept = program.body.filter((statement) => !moves.some(({ value }) => value === declaredBy(statement)?.init));
  const grouped = KINDS.flatMap((kind) => kept.filter((statement) => kindOf(statement) === kind));
  return bundle.slice(0, start) + grouped.map((statement) => `${write(statement)};`).join("") + bundle.slice(end);
}

/** They are in the order of the code. */
function movesIn(program: ESTree.Program): Move[] {
  const mentions: (ESTree.Span & { name: string })[] = [];
  const callees = new Set<ESTree.Span>();
  new Visitor({
    Identifier: (node) => mentions.push(node),
    CallExpression: ({ callee }) => callees.add(callee),
  }).visit(program);
  return program.body
    .flatMap((statement) => {
      const { id, init: value } = declaredBy(statement) ?? {};
      const uses = mentions.filter((each) => id?.type === "Identifier" && each !== id && each.name === id.name);
      const [use] = uses;
      if (!value || !use || uses.length > 1) return [];
      // A function that is handed on may be compared, so it must stay one object.
      return (value.type === "ArrowFunctionExpression" ? callees.has(use) : isTable(value)) ? { use, value } : [];
    })
    .sort((a, b) => a.use.start - b.use.start);
}

/** Nothing writes to a constant that is declared with its contents, and no regular expression keeps its place. */
function isTable(value: ESTree.Expression): boolean {
  if (value.type === "ArrayExpression") return value.elements.length > 0;
  return value.type === "ObjectExpression" ? value.properties.length > 0 : value.type === "Literal";
}

function declaredBy(statement: ESTree.Node): ESTree.VariableDeclarator | undefined {
  const isSingle = statement.type === "VariableDeclaration" && statement.declarations.length === 1;
  return isSingle ? statement.declarations[0] : undefined;
}

function kindOf(statement: ESTree.Node): string {
  if (statement.type === "ExpressionStatement") return "export";
  return KINDS.find((kind) => kind === declaredBy(statement)?.init?.type) ?? "constant";
}
