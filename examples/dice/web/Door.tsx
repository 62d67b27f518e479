import { Die } from "./Die.tsx";
import { useConnection } from "./game.ts";
import type { Visit } from "./visit.ts";

const NO_SEAT = 1013;
const REFUSALS: Record<number, string> = {
  1006: "The server can't be reached.",
  4900: "There is no such room. Its code may be mistyped, or everyone may have left.",
  4901: "The game has been updated. Reload this page.",
};

/** What shows until there is a seat, and why there won't be one. */
export function Door({ visit, onVisit }: { visit: Visit; onVisit: (visit: Visit | null) => void }) {
  const { closing } = useConnection();
  const { room, instance, spectate } = visit.options;
  const mayWatch = closing?.code === NO_SEAT && !spectate && Boolean(room ?? instance);
  const watch = () => onVisit({ ...visit, options: { ...visit.options, spectate: true } });

  return (
    <main className="door card">
      <Die face={closing ? 1 : 5} />
      {closing ? (
        <p role="alert">
          {mayWatch
            ? "That table is full, or its game has begun."
            : (REFUSALS[closing.code] ?? `You can't get in: ${closing.reason || closing.code}`)}
        </p>
      ) : (
        <p role="status">Finding your seat…</p>
      )}
      <div className="row">
        {mayWatch && (
          <button type="button" className="primary" onClick={watch}>
            Watch instead
          </button>
        )}
        <button type="button" onClick={() => onVisit(null)}>
          Back to the lobby
        </button>
      </div>
    </main>
  );
}
