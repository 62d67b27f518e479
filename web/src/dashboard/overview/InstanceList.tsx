import { useState } from "react";
import { DOWN, pathOf } from "../api.ts";
import { accessOf, count } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { FindBox } from "../parts/finding.tsx";
import { Empty } from "../parts/notices.tsx";
import { linkTo } from "../place.ts";
import type { InstanceSummary, Instances } from "../replies.ts";
import { usePoll } from "../usePoll.ts";

export function InstanceList({ game }: { game: string }) {
  const [text, setText] = useState("");
  const find = text.trim();
  const { reply, failure } = usePoll<Instances>(pathOf("instances", { game, find }), 1000);
  const isCut = reply && reply.total > reply.instances.length;
  return (
    <Card
      title={`Instances of ${game}`}
      note={reply && (isCut ? `${reply.instances.length} of ${count(reply.total)}` : reply.total)}
      tools={<FindBox label="Find an id, room or pool" text={text} onChange={setText} />}
    >
      {failure && failure.status !== DOWN ? (
        <Empty title={failure.message} />
      ) : !reply ? (
        <Empty title="Loading…" />
      ) : reply.instances.length > 0 ? (
        <InstanceTable game={game} instances={reply.instances} />
      ) : find ? (
        <Empty title="No instance matches." />
      ) : (
        <Empty title="No instance is running.">One will show here as soon as a player joins.</Empty>
      )}
    </Card>
  );
}

function InstanceTable({ game, instances }: { game: string; instances: InstanceSummary[] }) {
  return (
    <table className="links">
      <thead>
        <tr>
          <th>Instance</th>
          <th>Access</th>
          <th className="number">Players</th>
          <th className="number wide-only">Spectators</th>
        </tr>
      </thead>
      <tbody>
        {instances.map((instance) => (
          <tr key={instance.id}>
            <th scope="row">
              <a href={linkTo({ game, id: instance.id })}>
                #{instance.id} <bdi>{instance.room}</bdi>
              </a>
            </th>
            <td className="text">
              {accessOf(instance)} {instance.isLocked && <span className="badge warn">Locked</span>}
            </td>
            <td className="number">
              {count(instance.players)} <span className="muted">/ {count(instance.seats)}</span>
            </td>
            <td className="number wide-only">{count(instance.spectators)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
