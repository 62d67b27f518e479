import { useState } from "react";
import { failureOf, pathOf, request } from "../api.ts";
import type { Colours } from "../colours.ts";
import { byteRate, bytes, count, plural } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { Swatch } from "../parts/marks.tsx";
import { Banner, Empty } from "../parts/notices.tsx";
import type { Bandwidth } from "../replies.ts";
import { usePoll } from "../usePoll.ts";
import { CostTable, OVERHEAD_COLOUR, percentOf } from "./CostTable.tsx";
import { clampedIn, type Ledger, ledgerOf } from "./ledger.ts";
import { spanOf } from "./RangeCells.tsx";

/** The server measures only while this asks. */
export function BandwidthView({ game, id, colours }: { game: string; id: number; colours: Colours }) {
  const { reply, failure, refresh } = usePoll<Bandwidth>(pathOf("bandwidth", { game, id }), 1000);
  const [problem, setProblem] = useState<string | null>(null);

  async function restart() {
    try {
      await request("GET", pathOf("bandwidth", { game, id, restart: "" }));
      setProblem(null);
      refresh();
    } catch (error) {
      setProblem(`Couldn't restart. ${failureOf(error).message}`);
    }
  }

  const ledger = reply && reply.seconds > 0 ? ledgerOf(reply) : null;
  return (
    <>
      {problem && <Banner tone="warn" title={problem} onDismiss={() => setProblem(null)} />}
      {reply && <Clamping bandwidth={reply} />}
      <Card
        title="Bandwidth"
        note={reply && `${bytes(reply.bytes)} to all clients in ${count(reply.seconds)} s`}
        className="bandwidth"
        tools={
          <button type="button" className="small" onClick={restart}>
            Count from now
          </button>
        }
      >
        {ledger ? (
          <>
            <Shares ledger={ledger} colours={colours} />
            <CostTable ledger={ledger} colours={colours} />
          </>
        ) : (
          <Empty title={failure?.message ?? "Measuring…"}>An instance is measured only while this view is open.</Empty>
        )}
      </Card>
    </>
  );
}

function Clamping({ bandwidth }: { bandwidth: Bandwidth }) {
  const clamped = clampedIn(bandwidth);
  if (clamped.length === 0) return null;
  return (
    <Banner tone="bad" title="Clients are being sent clamped values.">
      Widen the range, or keep the value within it.
      <ul>
        {clamped.map(({ name, range }) => (
          <li key={`${name} ${range.of}`}>
            <code>{name}</code> is declared as {spanOf(range.declared, range.of)} but was {spanOf(range.used, range.of)}
            , and was clamped {plural(range.clamped, "time")}.
          </li>
        ))}
      </ul>
    </Banner>
  );
}

function Shares({ ledger, colours }: { ledger: Ledger; colours: Colours }) {
  const parts = [
    ...ledger.types.map(({ type, amount }) => ({ name: type.name, colour: colours(type.name), amount })),
    { name: "overhead", colour: OVERHEAD_COLOUR, amount: ledger.overhead },
  ].filter(({ amount }) => amount.percentTenths > 0);
  return (
    <div className="shares">
      <strong>{byteRate(ledger.total.rateTenths / 10)}</strong>
      <div className="stacked">
        {parts.map(({ name, colour, amount }) => (
          <span key={name} title={name} style={{ flexGrow: amount.percentTenths, background: colour }} />
        ))}
      </div>
      <ul>
        {parts.map(({ name, colour, amount }) => (
          <li key={name}>
            <Swatch colour={colour} />
            {name} <span className="muted">{percentOf(amount)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
