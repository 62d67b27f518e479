import { useMemo, useState } from "react";
import type { Colours } from "../colours.ts";
import { count, nameOf, plural } from "../format.ts";
import { MapView } from "../map/MapView.tsx";
import { Card } from "../parts/Card.tsx";
import { Swatch } from "../parts/marks.tsx";
import { adjust, type Place } from "../place.ts";
import type { InstanceDetail, Marker, Seat } from "../replies.ts";
import { toggled } from "../toggled.ts";
import { Fields } from "./Fields.tsx";
import { ObjectList } from "./ObjectList.tsx";
import { SeatList } from "./SeatList.tsx";

interface Props {
  place: Place;
  detail: InstanceDetail;
  colours: Colours;
  onKick(seat: Seat): void;
}

export function WorldView({ place, detail, colours, onKick }: Props) {
  const [hidden, setHidden] = useState<string[]>([]);
  const counts = useMemo(() => countByType(detail.objects), [detail]);
  const objects = useMemo(
    () =>
      detail.objects
        .filter(({ type }) => !hidden.includes(type))
        .sort((a, b) => byKind(a.type, b.type) || a.key - b.key),
    [detail, hidden],
  );
  const viewer = detail.seats.find(({ key }) => key === place.as);
  const hasMap = detail.bounds !== null || detail.objects.some(({ x }) => x !== null);
  const list = <ObjectList objects={objects} selected={place.select} colours={colours} viewer={viewer} />;
  const isCut = detail.objectCount > detail.objects.length;

  return (
    <div className={hasMap ? "world" : "world mapless"}>
      <SeatList seats={detail.seats} viewer={viewer} onKick={onKick} />
      <Card
        title="World"
        note={`${isCut ? `showing ${count(detail.objects.length)} of ` : ""}${plural(detail.objectCount, "object")}`}
        className={viewer ? "scene seen-as" : "scene"}
        tools={
          viewer && (
            <div className="viewer">
              <span role="status">
                Seeing as <bdi>{nameOf(viewer)}</bdi>
              </span>
              <button type="button" className="small" onClick={() => adjust({ as: null })}>
                See everything
              </button>
            </div>
          )
        }
      >
        <fieldset className="legend" aria-label="Types">
          {counts.map(([type, amount]) => (
            <button
              key={type}
              type="button"
              aria-pressed={!hidden.includes(type)}
              onClick={() => setHidden(toggled(hidden, type))}
            >
              <Swatch colour={colours(type)} />
              {type} <b>{count(amount)}</b>
            </button>
          ))}
        </fieldset>
        {hasMap ? <MapView detail={detail} objects={objects} selected={place.select} colours={colours} /> : list}
      </Card>
      <div className="side">
        <Fields detail={detail} wanted={place.select} viewer={viewer} colours={colours} />
        {hasMap && <Card title="Objects">{list}</Card>}
      </div>
    </div>
  );
}

/** Puts the instance first, and then the players. */
function byKind(a: string, b: string): number {
  const rank = (type: string) => (type === "instance" ? 0 : type === "player" ? 1 : 2);
  return rank(a) - rank(b);
}

function countByType(objects: Marker[]): [type: string, amount: number][] {
  const counts = new Map<string, number>();
  for (const { type } of objects) counts.set(type, (counts.get(type) ?? 0) + 1);
  return Array.from(counts).sort(([a], [b]) => byKind(a, b) || a.localeCompare(b));
}
