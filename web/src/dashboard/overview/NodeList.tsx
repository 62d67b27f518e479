import { count, percent } from "../format.ts";
import { Card } from "../parts/Card.tsx";
import { Banner } from "../parts/notices.tsx";
import type { Cluster, NodeSummary } from "../replies.ts";

const TONES: Record<NodeSummary["state"], string> = { up: "good", full: "warn", draining: "warn", late: "bad" };

export function NodeList({ cluster: { isConnected, nodes } }: { cluster: Cluster }) {
  return (
    <Card title="Nodes" note={count(nodes.length)} className="nodes">
      {!isConnected && (
        <Banner tone="bad" title="Redis is out of reach.">
          Games go on, but this node refuses joins that need the directory. These are the nodes that it last heard of.
        </Banner>
      )}
      <div className="sideways">
        <table className={isConnected ? undefined : "stale"}>
          <thead>
            <tr>
              <th>Node</th>
              <th>State</th>
              <th className="number">Load</th>
              <th className="number">Players</th>
              <th className="number">Instances</th>
              <th>Games and schemas</th>
            </tr>
          </thead>
          <tbody>
            {nodes.map((node) => (
              <NodeRow key={node.url} node={node} />
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

/** A node's URL is no link: it comes from Redis, and leads to a game's port and not to a dashboard. */
function NodeRow({ node }: { node: NodeSummary }) {
  return (
    <tr>
      <th scope="row">
        <bdi>{node.url}</bdi> {node.isSelf && <span className="badge">this node</span>}
      </th>
      <td>
        <span className={`badge dot ${TONES[node.state]}`}>{node.state}</span>
      </td>
      <td className="number">{percent(node.load)}</td>
      <td className="number">{count(node.players)}</td>
      <td className="number">{count(node.instances)}</td>
      <td>
        <ul>
          {node.games.map(({ name, schema }) => (
            <li key={name}>
              <bdi>{name}</bdi> <code className="muted">{schema}</code>
            </li>
          ))}
        </ul>
      </td>
    </tr>
  );
}
