import { Charts } from "../charts/Charts.tsx";
import { type History, rates, ratios } from "../charts/history.ts";
import { colourAt } from "../colours.ts";
import { bytes, count, percent } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { Bar, Swatch } from "../parts/marks.tsx";
import { Empty } from "../parts/notices.tsx";
import { linkTo } from "../place.ts";
import type { GameSummary, Overview } from "../replies.ts";
import { InstanceList } from "./InstanceList.tsx";
import { NodeList } from "./NodeList.tsx";

type Sample = Pick<Overview, "nowMs" | "games">;
type Count = Exclude<keyof GameSummary, "name">;

interface Props {
  overview: Overview;
  history: History<Sample>;
  /** The game whose instances are listed. */
  chosen: string | null;
}

export function OverviewPage({ overview, history, chosen }: Props) {
  const { games, connections, load, cluster } = overview;
  const listed = games.find(({ name }) => name === chosen) ?? games[0];
  const total = (figure: Count) => games.reduce((sum, game) => sum + game[figure], 0);
  const read = (game: string, figure: Count) => (sample: Sample) =>
    sample.games.find(({ name }) => name === game)?.[figure] ?? Number.NaN;
  const rateLines = (figure: Count) => games.map(({ name }) => ({ name, values: rates(history, read(name, figure)) }));
  return (
    <>
      <h1>Server</h1>
      <dl className="tiles">
        {Object.entries({ Players: total("players"), Instances: total("instances"), Connections: connections }).map(
          ([name, amount]) => (
            <div key={name} className="card">
              <dt>{name}</dt>
              <dd>{count(amount)}</dd>
            </div>
          ),
        )}
        <div className="card">
          <dt>Busiest game thread</dt>
          <dd>
            {percent(load)}
            <Bar to={load} colour={load > 0.8 ? "var(--bad)" : undefined} />
          </dd>
        </div>
      </dl>
      {cluster && <NodeList cluster={cluster} />}
      <Charts
        history={history}
        tickNote="mean, for one instance"
        tickMs={games.map(({ name }) => ({ name, values: ratios(history, read(name, "tickMs"), read(name, "ticks")) }))}
        bytes={rateLines("bytes")}
        skips={rateLines("skippedUpdates")}
      />
      <div className="halves">
        <Card title="Games">
          {listed ? <GameTable games={games} listed={listed} /> : <Empty title="This server has no games." />}
        </Card>
        {listed && <InstanceList key={listed.name} game={listed.name} />}
      </div>
    </>
  );
}

function GameTable({ games, listed }: { games: GameSummary[]; listed: GameSummary }) {
  return (
    <table className="links">
      <thead>
        <tr>
          <th>Game</th>
          <th className="number">Instances</th>
          <th className="number">Players</th>
          <th className="number wide-only">Ticks/s</th>
          <th className="number wide-only">Sends/s</th>
          <th className="number">Sent</th>
        </tr>
      </thead>
      <tbody>
        {games.map((game, index) => (
          <tr key={game.name}>
            <th scope="row">
              <a href={linkTo({ game: game.name })} aria-current={game === listed}>
                <Swatch colour={colourAt(index)} />
                {game.name}
              </a>
            </th>
            <td className="number">{count(game.instances)}</td>
            <td className="number">{count(game.players)}</td>
            <td className="number wide-only">{game.tickRate}</td>
            <td className="number wide-only">{game.sendRate}</td>
            <td className="number">{bytes(game.bytes)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
