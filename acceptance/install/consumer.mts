// A program outside the checkout, which plays the new game through the npm package.
import { type ConnectOptions, connector, type Outcome } from "@tickwire/client";
import { LinkSimulator } from "@tickwire/client/link-simulator";
import { bindReact } from "@tickwire/client/react";
import { select } from "@tickwire/client/store";

interface Gems {
  join: { name: string };
  instance: { goal: number };
  player: { name: string; x: number };
  owner: { speed: number };
  entities: { Gem: { x: number; y: number } };
  events: object;
  commands: { move: { dx: number; dy: number } };
}

export async function play(url: string, WebSocket: NonNullable<ConnectOptions["WebSocket"]>) {
  const connect = connector<Gems>("space-race");
  const link = new LinkSimulator({ rttMs: 10, WebSocket });
  const game = await connect({ name: "Cy" }, { url, WebSocket: link.WebSocket });
  const outcome: Outcome = await game.send.move({ dx: 1, dy: 0 });
  const name: string = select(game, (view) => view.me.name).get();
  const gems = game.latest.entities.Gem.length;
  // @ts-expect-error The types must be more than `any`.
  game.send.fly;
  game.close();

  const untyped = await connector("space-race")({ name: "Di" }, { url, WebSocket });
  const goal: unknown = untyped.latest.instance.goal;
  untyped.close();
  return { outcome, name, gems, goal, hooks: Object.keys(bindReact(connect)) };
}
