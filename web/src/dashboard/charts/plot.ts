import uPlot from "uplot";
import { NEUTRAL } from "../colours.ts";
import { WINDOW_SECONDS } from "./history.ts";

/** A new chart spans this much, and widens as it fills. */
const FIRST_SECONDS = 20;

export interface Scale {
  format(value: number): string;
  /** The axis reaches at least this high, so that a flat zero has a scale. */
  leastTop: number;
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export function timeOf(seconds: number): string {
  return clock.format(seconds * 1000);
}

/** A value with no neighbour makes no line, so it gets a dot. */
function lonePoints({ data }: uPlot, line: number): number[] {
  const has = (index: number) => typeof data[line]?.[index] === "number";
  return Array.from(data[0], (_, index) => index).filter((index) => has(index) && !has(index - 1) && !has(index + 1));
}

/** Makes an empty plot that fills its host. `onHover` is told which sample is under the pointer. */
export function createPlot(
  host: HTMLElement,
  colours: string[],
  scale: Scale,
  onHover: (index: number | null) => void,
): uPlot {
  const size = () => ({ width: host.clientWidth, height: host.clientHeight });
  const axis: uPlot.Axis = {
    stroke: () => getComputedStyle(host).color,
    font: `11px ${getComputedStyle(host).fontFamily}`,
    grid: { stroke: `${NEUTRAL}30`, width: 1 },
    ticks: { show: false },
  };
  const resizes = new ResizeObserver(() => plot.setSize(size()));
  const plot = new uPlot(
    {
      ...size(),
      padding: [8, 26, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: {
        x: {
          range: ({ data: [times] }) => {
            const last = times[times.length - 1] ?? Date.now() / 1000;
            return [Math.max(last - WINDOW_SECONDS, Math.min(times[1] ?? last, last - FIRST_SECONDS)), last];
          },
        },
        y: { range: (_plot, _min, max) => [0, Math.max((max ?? 0) * 1.15, scale.leastTop)] },
      },
      axes: [
        { ...axis, size: 24, space: 90, grid: { show: false }, values: (_, splits) => splits.map(timeOf) },
        { ...axis, size: 68, space: 22, values: (_, splits) => splits.map((value) => scale.format(value)) },
      ],
      series: [
        {},
        ...colours.map((stroke) => ({
          stroke,
          fill: `${stroke}1c`,
          width: 1.5,
          points: { show: true, size: 4, fill: stroke, filter: lonePoints },
        })),
      ],
      hooks: {
        setCursor: [({ cursor }) => onHover(cursor.idx ?? null)],
        destroy: [() => resizes.disconnect()],
      },
    },
    [[], ...colours.map(() => [])],
    host,
  );
  resizes.observe(host);
  return plot;
}
