import { useEffect, useState } from "react";
import type { Listing } from "#generated/tickwire.js";
import type { Destination } from "../visit.ts";

const REFRESH_MS = 2000;

/** The metadata is the record `Table.Sign`. */
type Table = Listing<{ host: string; round: number }>;

/** The public tables: those with a free seat, and then those that can only be watched. */
export function Tables({ onPick }: { onPick: (destination: Destination) => void }) {
  const open = useListing("/dice/instances");
  const watchable = useListing("/dice/instances?spectate");
  const closed = watchable?.filter(({ id }) => !open?.some((table) => table.id === id));
  const tables = [...(open ?? []), ...(closed ?? [])];

  return (
    <section className="card tables">
      <h2>Public tables</h2>
      {tables.length === 0 && (
        <p className="quiet">{open ? "There are none just now. Quick play opens one." : "Waiting for the server…"}</p>
      )}
      <ul>
        {tables.map((table) => (
          <li key={table.id} className="row">
            <Sign {...table} />
            {open?.includes(table) && (
              <button type="button" className="primary" onClick={() => onPick({ instance: table.id })}>
                Join
              </button>
            )}
            <button type="button" onClick={() => onPick({ instance: table.id, spectate: true })}>
              Watch
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Sign({ players, seats, spectators, metadata }: Table) {
  return (
    <div className="grow">
      <b>{metadata ? `${metadata.host}'s table` : "A new table"}</b>
      <p className="quiet">
        {metadata?.round ? `Round ${metadata.round}` : "About to start"} · {players} of {seats} seats
        {spectators ? ` · ${spectators} watching` : ""}
      </p>
    </div>
  );
}

/** Keeps a listing fresh. It is undefined while the server has not answered. */
function useListing(path: string): readonly Table[] | undefined {
  const [tables, setTables] = useState<readonly Table[]>();

  useEffect(() => {
    let isShown = true;
    let timer: number | undefined;
    async function refresh() {
      const listing = await fetch(path)
        .then((reply) => (reply.ok ? reply.json() : undefined))
        .catch(() => undefined);
      if (!isShown) return;
      setTables(listing);
      timer = setTimeout(refresh, REFRESH_MS);
    }
    refresh();
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, [path]);

  return tables;
}
