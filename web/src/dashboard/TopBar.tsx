import { percent, plural } from "./format.ts";
import { linkTo, type Place } from "./place.ts";
import type { Overview } from "./replies.ts";

export function TopBar({ place, overview, isLive }: { place: Place; overview: Overview | null; isLive: boolean }) {
  const { game, id } = place;
  return (
    <header className="top-bar">
      <nav aria-label="Breadcrumbs">
        <a className="brand" href={linkTo({})}>
          <img src="icon.svg" alt="" width="24" height="24" />
          Tickwire
        </a>
        {game !== null && id !== null && (
          <>
            <a href={linkTo({ game })}>{game}</a>
            <span aria-current="page">#{id}</span>
          </>
        )}
      </nav>
      {overview && isLive && (
        <span className="muted wide-only">
          {plural(overview.connections, "connection")} · load {percent(overview.load)}
        </span>
      )}
      {(overview || !isLive) && (
        <span className={`badge dot ${isLive ? "good" : "bad"}`}>{isLive ? "Live" : "Offline"}</span>
      )}
    </header>
  );
}
