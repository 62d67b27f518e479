import type { Colours } from "../colours.ts";
import { useFinding } from "../parts/finding.tsx";
import { Swatch } from "../parts/marks.tsx";
import { Empty } from "../parts/notices.tsx";
import { adjust } from "../place.ts";
import type { Marker, Seat } from "../replies.ts";

interface Props {
  objects: Marker[];
  selected: number | null;
  colours: Colours;
  viewer: Seat | undefined;
}

const textOf = ({ type, key, label }: Marker) => `${label ?? ""} ${type} #${key}`;
const coordinate = (value: number) => Number(value.toFixed(Math.abs(value) < 100 ? 1 : 0));

export function ObjectList({ objects, selected, colours, viewer }: Props) {
  const { shown, box, more } = useFinding("Find an object", objects, textOf);
  return (
    <>
      {box}
      <div className="scroller">
        <ul className="objects" aria-label="Objects">
          {shown.map(({ key, type, label, x, y }) => (
            <li key={key}>
              <button type="button" aria-pressed={key === selected} onClick={() => adjust({ select: key })}>
                <Swatch colour={colours(type)} />
                <bdi>{label?.trim() ? label : type}</bdi> <span className="muted">#{key}</span>
                {x !== null && y !== null && (
                  <span className="muted number">
                    {" "}
                    {coordinate(x)}, {coordinate(y)}
                  </span>
                )}
              </button>
            </li>
          ))}
        </ul>
        {shown.length === 0 && (
          <Empty title={viewer?.isConnected === false ? "A dropped client holds nothing." : "No object matches."} />
        )}
        {more}
      </div>
    </>
  );
}
