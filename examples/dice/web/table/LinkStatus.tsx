import { useConnection } from "../game.ts";

const ENDINGS: Record<string, string> = {
  outOfDate: "The game has been updated.",
  seatLost: "Your seat is no longer held.",
  replaced: "Your seat is now played from somewhere else.",
  failed: "The server sent something that this page can't read.",
};

/** The client gets over a lost link by itself, so the page has only to say so. */
export function LinkStatus() {
  const { status, closing, retry } = useConnection();
  const label = closing ? "Disconnected" : status === "connected" ? "Connected" : "Reconnecting…";
  return (
    <>
      <span role="status" className={`link ${status}`}>
        {label}
      </span>
      {closing && (
        <div role="alert" className="card row ending">
          <p className="grow">{ENDINGS[status] ?? `This table has closed: ${closing.reason || closing.code}`}</p>
          <button type="button" className="primary" onClick={status === "outOfDate" ? () => location.reload() : retry}>
            Try again
          </button>
        </div>
      )}
    </>
  );
}
