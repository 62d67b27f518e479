// Draws a comparison as an SVG: a row of panels for each scene, each panel on a linear scale of its own.
import type { Journal } from "./journal.ts";
import { counted, written } from "./numbers.ts";
import { scenesOf } from "./options.ts";
import { systemsOf } from "./report.ts";
import { type Figure, Medians, type Role, type Scene, type System } from "./runs.ts";

const MARGIN = 16;
const NAMES_WIDTH = 128;
const PANEL_WIDTH = 240;
const LONGEST_BAR = 156;
const TOP = 48;
const LINE = 20;
const BAR_HEIGHT = 13;
const SCENE_GAP = 16;

const PANELS: { title: string; role: Role; figure: Figure }[] = [
  { title: "Bytes", role: "server", figure: "bytes" },
  { title: "CPU, µs", role: "server", figure: "cpuUs" },
  { title: "Engine alone, µs", role: "engine", figure: "engineUs" },
];

// It has a background of its own, so it can be read even on a page whose theme is not the system's.
const STYLE = `
svg { --paper: #ffffff; --ink: #1f2328; --faint: #59636e; --rule: #d1d9e0; --ours: #0969da; --floor: #9cc7f7; --theirs: #bc4c00 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #f0f6fc; --faint: #9198a1; --rule: #3d444d; --ours: #58a6ff; --floor: #24538f; --theirs: #f0883e }
}
text { font: 12px system-ui, sans-serif; fill: var(--ink) }
.head { font-weight: 600; font-size: 13px } .note { fill: var(--faint) }
.paper { fill: var(--paper) } .rule { fill: var(--rule) }
.ours { fill: var(--ours) } .floor { fill: var(--floor) } .theirs { fill: var(--theirs) }
`;

const text = (x: number, y: number, words: string, kind = "") =>
  `<text x="${Math.round(x)}" y="${y}"${kind && ` class="${kind}"`}>${words}</text>`;

const box = (x: number, y: number, width: number, height: number, kind: string) =>
  `<rect x="${x}" y="${y}" width="${Math.max(1, width).toFixed(1)}" height="${height}" class="${kind}"/>`;

const panelLeft = (index: number) => MARGIN + NAMES_WIDTH + index * PANEL_WIDTH;

export function chart({ plan, runs }: Journal): string {
  const medians = new Medians(runs);
  const scenes = scenesOf(plan);
  const systems = systemsOf(plan);
  const sceneHeight = systems.length * LINE + SCENE_GAP;
  const width = panelLeft(PANELS.length) - MARGIN;
  const bottom = TOP + scenes.length * sceneHeight;
  const notes = [
    "For one update to one viewer; shorter is better. Each scene has its own scales.",
    ...smallerSizes(scenes, medians),
  ];
  const height = bottom + notes.length * LINE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    "<title>Bytes, CPU and engine time for one update to one viewer</title>",
    `<style>${STYLE}</style>`,
    `<rect width="${width}" height="${height}" rx="6" class="paper"/>`,
    ...PANELS.map(({ title }, index) => text(panelLeft(index), 26, title, "head")),
    box(panelLeft(1) + 72, 16, 11, 11, "floor"),
    text(panelLeft(1) + 88, 26, "the sockets' floor", "note"),
    ...scenes.flatMap((scene, index) => [
      box(MARGIN, TOP + index * sceneHeight - 11, width - 2 * MARGIN, 1, "rule"),
      ...drawScene(scene, systems, medians, TOP + index * sceneHeight),
    ]),
    ...notes.map((note, index) => text(MARGIN, bottom + 4 + index * LINE, note, "note")),
    "</svg>\n",
  ].join("\n");
}

function drawScene(scene: Scene, systems: System[], medians: Medians, top: number): string[] {
  const baseline = (line: number) => top + line * LINE + BAR_HEIGHT - 2;
  const names = systems.map((wire, line) => text(MARGIN + 60, baseline(line), wire === "colyseus" ? "Colyseus" : wire));
  const bars = PANELS.flatMap(({ role, figure }, index) => {
    const left = panelLeft(index);
    const lines = systems.map((wire) => ({
      kind: wire === "colyseus" ? "theirs" : "ours",
      value: medians.of(scene, wire, role, figure),
      floor: figure === "cpuUs" ? medians.of(scene, wire, "floor", figure) : undefined,
    }));
    const unit = LONGEST_BAR / Math.max(Number.MIN_VALUE, ...lines.map(({ value }) => value ?? 0));
    return lines.flatMap(({ kind, value, floor }, line) => {
      if (value === undefined) return text(left, baseline(line), "not measured", "note");
      const bar = (length: number, fill: string) => box(left, top + line * LINE, length * unit, BAR_HEIGHT, fill);
      const label =
        floor === undefined ? written(value) : `${written(value)} <tspan class="note">(${written(floor)})</tspan>`;
      return [
        bar(value, kind),
        ...(floor === undefined ? [] : [bar(Math.min(floor, value), "floor")]),
        text(left + value * unit + 5, baseline(line), label),
      ];
    });
  });
  return [text(MARGIN, baseline(0), scene, "head"), ...names, ...bars];
}

function smallerSizes(scenes: Scene[], medians: Medians): string[] {
  const sizes = scenes.flatMap((scene) => {
    const held = medians.of(scene, "colyseus", "server", "viewers");
    const full = medians.of(scene, "colyseus", "engine", "viewers");
    return held && full && held < full ? `${counted(held)} of ${counted(full)} in ${scene}` : [];
  });
  return sizes.length === 0
    ? []
    : [`Colyseus's bytes and CPU are with the viewers that it holds: ${sizes.join(", ")}.`];
}
