import { useEffect, useState } from "react";
import { DOWN, failureOf, GONE, HUNG, pathOf, type Query, request } from "../api.ts";
import { BandwidthView } from "../bandwidth/BandwidthView.tsx";
import { typeColours } from "../colours.ts";
import { nameOf } from "../format.ts";
import { Confirm, type Question } from "../parts/Confirm.tsx";
import { Banner, Empty } from "../parts/notices.tsx";
import { adjust, linkTo, type Place } from "../place.ts";
import type { InstanceDetail, Seat } from "../replies.ts";
import { usePoll } from "../usePoll.ts";
import { Heading } from "./Heading.tsx";
import { InstanceCharts } from "./InstanceCharts.tsx";
import { WorldView } from "./WorldView.tsx";

interface Props {
  place: Place & { game: string; id: number };
  tickRate: number | undefined;
}

export function InstancePage({ place, tickRate }: Props) {
  const { game, id, tab, as, select } = place;
  const [query, restMs] = tab === "bandwidth" ? [{ bare: "" }, 1000] : [{ as, select }, 200];
  const poll = usePoll<InstanceDetail>(pathOf("instance", { game, id, ...query }), restMs);
  const { reply: detail, failure, isPending } = poll;
  const [colours] = useState(typeColours);
  const [question, setQuestion] = useState<Question | null>(null);
  const [notice, setNotice] = useState<string | null>(null);

  // A 404 may be the seat's or the instance's. Asking again without the seat tells which.
  const isMissing = failure?.status === GONE && !isPending;
  useEffect(() => {
    if (!isMissing || as === null) return;
    setNotice("The player that you were seeing as has left.");
    adjust({ as: null });
  }, [isMissing, as]);

  async function post(action: string, more: Query = {}) {
    try {
      await request("POST", pathOf(action, { game, id, ...more }));
      setNotice(null);
    } catch (error) {
      setNotice(`Couldn't ${action}. ${failureOf(error).message}`);
    }
    poll.refresh();
  }

  const askToKick = (seat: Seat) =>
    setQuestion({
      title: `Kick ${nameOf(seat)}?`,
      consequence: "Their client is closed and their seat is freed. Nothing stops them from joining again.",
      verb: "Kick",
      act: () => post("kick", { seat: seat.key }),
    });

  const askToClose = () =>
    setQuestion({
      title: `Close ${game} #${id}?`,
      consequence: "The instance ends, and every client in it is closed. This can't be undone.",
      verb: "Close instance",
      act: () => post("close"),
    });

  if (isMissing && as === null) {
    return (
      <Empty title={`Instance #${id} of ${game} is gone.`}>
        It has ended, or it never ran on this server. <a href={linkTo({ game })}>See what is running.</a>
      </Empty>
    );
  }
  // The whole page says when the server is down.
  const trouble = failure && failure.status !== DOWN && failure.status !== GONE ? failure : null;
  return (
    <>
      {trouble && (
        <Banner tone="bad" title={trouble.status === HUNG ? "This instance isn't responding." : "The server refused."}>
          {trouble.message}
        </Banner>
      )}
      {notice && <Banner tone="warn" title={notice} onDismiss={() => setNotice(null)} />}
      {!detail && !trouble && <Empty title="Loading…" />}
      {detail && (
        <div className={trouble ? "stack stale" : "stack"} aria-busy={isPending}>
          <Heading
            place={place}
            detail={detail}
            onLock={() => post(detail.summary.isLocked ? "unlock" : "lock")}
            onClose={askToClose}
          />
          <InstanceCharts detail={detail} tickRate={tickRate} />
          {tab === "bandwidth" ? (
            <BandwidthView game={game} id={id} colours={colours} />
          ) : isPending && detail.objectCount === 0 ? (
            <Empty title="Loading…" />
          ) : (
            <WorldView place={place} detail={detail} colours={colours} onKick={askToKick} />
          )}
        </div>
      )}
      {question && <Confirm question={question} onClose={() => setQuestion(null)} />}
    </>
  );
}
