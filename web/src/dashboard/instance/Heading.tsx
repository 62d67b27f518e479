import { accessOf, count, plural } from "../format.ts";
import { linkTo, type Place } from "../place.ts";
import type { InstanceDetail } from "../replies.ts";

interface Props {
  place: Place;
  detail: InstanceDetail;
  onLock(): void;
  onClose(): void;
}

export function Heading({ place, detail: { summary, tick }, onLock, onClose }: Props) {
  const facts = [
    accessOf(summary),
    `${count(summary.players)} of ${plural(summary.seats, "seat")}`,
    summary.spectators > 0 && plural(summary.spectators, "spectator"),
    `tick ${count(tick)}`,
  ];
  return (
    <div className="heading">
      <div className="title">
        <h1>
          {place.game} #{summary.id}
        </h1>
        {summary.room !== null && <bdi className="badge">{summary.room}</bdi>}
        {summary.isLocked && <span className="badge warn">Locked</span>}
        <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      <nav className="tabs" aria-label="Views">
        <a href={linkTo({ ...place, tab: null })} aria-current={place.tab === null}>
          World
        </a>
        <a href={linkTo({ ...place, tab: "bandwidth" })} aria-current={place.tab === "bandwidth"}>
          Bandwidth
        </a>
      </nav>
      <div className="buttons">
        <button type="button" title="A locked instance takes no new players" onClick={onLock}>
          {summary.isLocked ? "Unlock" : "Lock"}
        </button>
        <button type="button" className="danger" onClick={onClose}>
          Close
        </button>
      </div>
    </div>
  );
}
