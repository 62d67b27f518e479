import { memo, useEffect, useRef, useState } from "react";
import type uPlot from "uplot";
import { colourAt } from "../colours.ts";
import { byteRate, millis, perSecond } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { Swatch } from "../parts/marks.tsx";
import type { History } from "./history.ts";
import { createPlot, type Scale, timeOf } from "./plot.ts";

const TIME: Scale = { format: millis, leastTop: 0.1 };
const BYTES: Scale = { format: byteRate, leastTop: 100 };
const SKIPS: Scale = { format: perSecond, leastTop: 2 };

export interface Line {
  name: string;
  /** One for each sample of the history. */
  values: (number | null)[];
}

interface Props {
  history: History<unknown>;
  tickNote: string;
  tickMs: Line[];
  bytes: Line[];
  skips: Line[];
}

/** The three charts that the server and an instance both have. */
export const Charts = memo(function Charts({ history, tickNote, tickMs, bytes, skips }: Props) {
  const times = history.map(({ atSeconds }) => atSeconds);
  return (
    <div className="charts">
      <Chart title="Tick time" note={tickNote} scale={TIME} times={times} lines={tickMs} />
      <Chart title="Bytes sent" note="to all clients" scale={BYTES} times={times} lines={bytes} />
      <Chart title="Skipped updates" note="for backed-up links" scale={SKIPS} times={times} lines={skips} />
    </div>
  );
});

function Chart(props: { title: string; note: string; scale: Scale; times: number[]; lines: Line[] }) {
  const { title, note, scale, times, lines } = props;
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [hovered, setHovered] = useState<number | null>(null);
  const lineCount = lines.length;

  useEffect(() => {
    const colours = Array.from({ length: lineCount }, (_, index) => colourAt(index));
    const made = createPlot(host.current as HTMLElement, colours, scale, setHovered);
    plot.current = made;
    return () => made.destroy();
  }, [lineCount, scale]);

  useEffect(() => plot.current?.setData([times, ...lines.map(({ values }) => values)]), [times, lines]);

  const hoveredAt = times[hovered ?? -1];
  return (
    <Card title={title} note={hoveredAt ? `at ${timeOf(hoveredAt)}` : note} className="chart">
      <dl>
        {lines.map(({ name, values }, index) => {
          const value = values.at(hovered ?? -1) ?? null;
          return (
            <div key={name}>
              <dt>
                <Swatch colour={colourAt(index)} />
                {name}
              </dt>
              <dd>{value === null ? "–" : scale.format(value)}</dd>
            </div>
          );
        })}
      </dl>
      <div ref={host} className="plot" />
    </Card>
  );
}
