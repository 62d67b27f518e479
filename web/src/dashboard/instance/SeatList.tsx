import { bytes, count, nameOf, plural } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { useFinding } from "../parts/finding.tsx";
import { Empty } from "../parts/notices.tsx";
import { adjust } from "../place.ts";
import type { Seat } from "../replies.ts";

interface Props {
  seats: Seat[];
  viewer: Seat | undefined;
  onKick(seat: Seat): void;
}

export function SeatList({ seats, viewer, onKick }: Props) {
  const { shown, box, more } = useFinding("Find a player", seats, (seat) => `${nameOf(seat)} ${seat.identity ?? ""}`);
  return (
    <Card title="Players" note={count(seats.length)} className="seats">
      {box}
      <div className="scroller">
        <ul>
          {shown.map((seat) => (
            <SeatItem key={seat.key} seat={seat} isViewer={seat === viewer} onKick={() => onKick(seat)} />
          ))}
        </ul>
        {shown.length === 0 && <Empty title={seats.length > 0 ? "No player matches." : "No client has a seat."} />}
        {more}
      </div>
    </Card>
  );
}

function SeatItem({ seat, isViewer, onKick }: { seat: Seat; isViewer: boolean; onKick(): void }) {
  return (
    <li className={isViewer ? "chosen" : undefined}>
      <div className="who">
        <bdi className="name" title={nameOf(seat)}>
          {nameOf(seat)}
        </bdi>
        <button
          type="button"
          className="small"
          aria-label={`See as ${nameOf(seat)}`}
          aria-pressed={isViewer}
          onClick={() => adjust(isViewer ? { as: null } : { as: seat.key })}
        >
          See as
        </button>
        <button type="button" className="small danger" aria-label={`Kick ${nameOf(seat)}`} onClick={onKick}>
          Kick
        </button>
      </div>
      <div className="facts">
        <span className="badge">{seat.wire}</span>
        {seat.isSpectator && <span className="badge">spectator</span>}
        {seat.identity !== null && (
          <bdi className="badge" title={`Identity: ${seat.identity}`}>
            {seat.identity}
          </bdi>
        )}
        {!seat.isConnected && <span className="badge warn">dropped, seat held</span>}
        {seat.skippedUpdates > 0 && <span className="badge warn">{count(seat.skippedUpdates)} skipped</span>}
      </div>
      {seat.isConnected && (
        <div className="muted">
          ping {count(seat.rttMs)} ms · {plural(seat.heldObjects, "object")} · {bytes(seat.bytes)}
        </div>
      )}
    </li>
  );
}
