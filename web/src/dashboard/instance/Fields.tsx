import type { Colours } from "../colours.ts";
import { count, exact, nameOf } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { Swatch } from "../parts/marks.tsx";
import { Empty } from "../parts/notices.tsx";
import type { InstanceDetail, Seat, Value } from "../replies.ts";

const MOST_ITEMS = 200;

interface Props {
  detail: InstanceDetail;
  wanted: number | null;
  viewer: Seat | undefined;
  colours: Colours;
}

export function Fields({ detail: { selected }, wanted, viewer, colours }: Props) {
  const note = selected && (
    <>
      <Swatch colour={colours(selected.type)} />
      {selected.type} #{selected.key}
    </>
  );
  return (
    <Card title="Fields" note={note} className="fields">
      <div className="scroller">
        {selected ? (
          <>
            {viewer && (
              <p className="muted">
                Only what <bdi>{nameOf(viewer)}</bdi> is sent.
              </p>
            )}
            <Shown value={selected.fields} />
          </>
        ) : wanted === null ? (
          <Empty title="Nothing is picked.">Pick an object to watch its fields change.</Empty>
        ) : viewer ? (
          <Empty title={`${nameOf(viewer)} doesn't hold #${wanted}.`}>It is out of view, hidden or gone.</Empty>
        ) : (
          <Empty title={`Object #${wanted} is gone.`} />
        )}
      </div>
    </Card>
  );
}

const isPlain = (value: Value) => value === null || typeof value !== "object";

function textOf(value: Value): string {
  return typeof value === "number" ? exact(value) : JSON.stringify(value);
}

function Shown({ value }: { value: Value }) {
  if (value === null || typeof value !== "object") return <bdi className={typeof value}>{textOf(value)}</bdi>;
  const entries = Object.entries(value);
  const shown = entries.slice(0, MOST_ITEMS);
  const rest = entries.length > shown.length ? `and ${count(entries.length - shown.length)} more` : "";
  if (Array.isArray(value) && value.every(isPlain)) {
    return <bdi>[{[...shown.map(([, item]) => textOf(item)), rest].filter(Boolean).join(", ")}]</bdi>;
  }
  if (entries.length === 0) return <span className="muted">no fields</span>;
  return (
    <dl>
      {shown.map(([name, item]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Shown value={item} />
          </dd>
        </div>
      ))}
      {rest && <div className="muted">{rest}</div>}
    </dl>
  );
}
