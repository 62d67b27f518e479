import { useMemo } from "react";
import { Charts } from "../charts/Charts.tsx";
import { levels, rates, useHistory } from "../charts/history.ts";
import { millis } from "../format.ts";
import type { InstanceDetail } from "../replies.ts";

function sampleOf({ nowMs, medianTickMs, p99TickMs, bytes, skippedUpdates }: InstanceDetail) {
  return { nowMs, medianTickMs, p99TickMs, bytes, skippedUpdates };
}

export function InstanceCharts({ detail, tickRate }: { detail: InstanceDetail; tickRate: number | undefined }) {
  const history = useHistory(detail, sampleOf);
  const lines = useMemo(
    () => ({
      tickMs: [
        { name: "median", values: levels(history, (sample) => sample.medianTickMs) },
        { name: "p99", values: levels(history, (sample) => sample.p99TickMs) },
      ],
      bytes: [{ name: "sent", values: rates(history, (sample) => sample.bytes) }],
      skips: [{ name: "skipped", values: rates(history, (sample) => sample.skippedUpdates) }],
    }),
    [history],
  );
  return <Charts history={history} tickNote={tickRate ? `of ${millis(1000 / tickRate)} a tick` : ""} {...lines} />;
}
