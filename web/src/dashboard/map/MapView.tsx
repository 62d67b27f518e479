import { useEffect, useRef } from "react";
import type { Colours } from "../colours.ts";
import { adjust } from "../place.ts";
import type { InstanceDetail, Marker } from "../replies.ts";
import { ZOOM_STEP } from "./gestures.ts";
import { WorldMap } from "./world-map.ts";

interface Props {
  detail: InstanceDetail;
  /** Those of the detail's that aren't hidden. */
  objects: Marker[];
  selected: number | null;
  colours: Colours;
}

export function MapView({ detail, objects, selected, colours }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const map = useRef<WorldMap>(null);

  useEffect(() => {
    const made = new WorldMap(canvas.current as HTMLCanvasElement, (select) => adjust({ select }));
    map.current = made;
    return () => made.dispose();
  }, []);
  useEffect(() => map.current?.show(detail, objects, colours), [detail, objects, colours]);
  useEffect(() => map.current?.select(selected), [selected]);

  return (
    <div className="map">
      <canvas ref={canvas} tabIndex={0} aria-label="Map. The arrows pan, plus and minus zoom, and 0 fits." />
      <div className="buttons">
        <button type="button" className="small" aria-label="Zoom in" onClick={() => map.current?.zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" className="small" aria-label="Zoom out" onClick={() => map.current?.zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" className="small" onClick={() => map.current?.fit()}>
          Fit
        </button>
      </div>
    </div>
  );
}
