import { useEffect } from "react";
import { DOWN, UNAUTHORIZED } from "./api.ts";
import { useHistory } from "./charts/history.ts";
import { InstancePage } from "./instance/InstancePage.tsx";
import { OverviewPage } from "./overview/OverviewPage.tsx";
import { Banner, Empty } from "./parts/notices.tsx";
import { usePlace } from "./place.ts";
import type { Overview } from "./replies.ts";
import { TokenForm } from "./TokenForm.tsx";
import { TopBar } from "./TopBar.tsx";
import { usePoll } from "./usePoll.ts";

/** The charts keep no more of a reply than they plot. */
const sampleOf = ({ nowMs, games }: Overview) => ({ nowMs, games });

export function App() {
  const place = usePlace();
  const { reply: overview, failure, refresh } = usePoll<Overview>("overview", 1000);
  const history = useHistory(overview, sampleOf);
  const { game, id } = place;
  const isAtInstance = game !== null && id !== null;

  useEffect(() => {
    document.title = isAtInstance ? `${game} #${id} · Tickwire` : "Tickwire";
  }, [isAtInstance, game, id]);

  if (failure?.status === UNAUTHORIZED) return <TokenForm onSaved={refresh} />;
  return (
    <>
      <TopBar place={place} overview={overview} isLive={!failure} />
      {failure && (
        <Banner tone="bad" title={failure.message}>
          {failure.status === DOWN && "It may have stopped. "}This page keeps trying, and shows what it last heard.
        </Banner>
      )}
      {!failure && overview?.isDraining && (
        <Banner tone="warn" title="The server is draining.">
          It takes no new players, and stops when its games have ended.
        </Banner>
      )}
      <main className={failure ? "stale" : undefined}>
        {!overview ? (
          !failure && <Empty title="Loading…" />
        ) : isAtInstance ? (
          <InstancePage
            key={`${game} ${id}`}
            place={{ ...place, game, id }}
            tickRate={overview.games.find(({ name }) => name === game)?.tickRate}
          />
        ) : (
          <OverviewPage overview={overview} history={history} chosen={game} />
        )}
      </main>
    </>
  );
}
