// One formula on top of each wire's own decoder. Its fields have other names than their roles.

import { describe, expect, test } from "vitest";
import { createConnect } from "../../src/client/index.ts";
import type { Field, Schema } from "../../src/client/schema.ts";
import * as catalog from "../catalog/support/game.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { pass, schema, useVirtualTime } from "../support/arena.ts";
import { Frames } from "../support/frames.ts";
import { ScriptedSocket } from "../support/scripted-socket.ts";

useVirtualTime();

interface Formula {
  readonly x: number;
  /** In units a second. */
  readonly east: number;
  readonly fired: number;
}

const REST: Formula = { x: 0, east: 0, fired: 0 };

/** `next` brings the update three ticks on, in which a bolt may appear and the player's own formula may change. */
type Playing = { game: Json; next(news?: { bolt?: Formula; me?: Formula; ack?: number }): void };

const WIRES: Record<string, () => Promise<Playing>> = {
  async packed() {
    const number = (name: string, as: string): Field => ({ name, type: "number", as });
    const fields = [number("east", "vx"), { name: "fired", type: "tick", as: "since" } as const, number("x", "x")];
    const game: Schema = { ...schema, instance: [], player: fields, owner: [], entities: [{ name: "Bolt", fields }] };
    const connecting = createConnect(game, 0)({ name: "Ada" }, { url: "http://game.test", WebSocket: ScriptedSocket });
    const [socket, frames] = [ScriptedSocket.latest, new Frames(game)];
    socket.open();
    socket.deliver(frames.welcome(7));
    socket.deliver(frames.update({ appear: [{ type: "player", fields: { ...REST } }] }));
    return {
      game: await connecting,
      next({ bolt, me, ack = 0 } = {}) {
        const appear = bolt ? [{ type: "Bolt", fields: { ...bolt } }] : [];
        socket.deliver(frames.update({ ack, appear, changed: me ? [{ netId: 1, fields: { ...me } }] : [] }));
      },
    };
  },
  async catalog() {
    const { at, entities, state, START } = catalog;
    const fields = [
      state("east", { t: "f32" }, { smoothing: "vx" }),
      state("fired", { t: "u32" }, { smoothing: "since", tickwire: { tick: true } }),
    ];
    const json = catalog.arena();
    json.archetypes.Bolt = { position: catalog.motion(2), fields };
    json.archetypes.player.fields = fields;
    const segment = (netId: number, { x, east, fired }: Formula) => at(netId, x, { speed: east / 60, tick: fired });
    const values = ({ east, fired }: Formula) => ({ east, fired: START + fired });
    const enter = (netId: number, of: Formula) => ({ enters: [{ ...segment(netId, of), values: values(of) }] });
    const first = [catalog.theInstance(), entities("player", enter(5, REST)), catalog.self(0, 1000)];
    const { game, frame } = await catalog.seated(first, { game: json });
    return {
      game,
      next({ bolt, me, ack = 0 } = {}) {
        const change = me && { segments: [segment(5, me)], states: [{ netId: 5, groupMask: 1, values: values(me) }] };
        frame(
          [bolt && entities("Bolt", enter(9, bolt)), change && entities("player", change), catalog.self(ack)].filter(
            Boolean,
          ),
        );
      },
    };
  },
};

/** Draws every 10 ms from tick 3 on. Of the updates that arrive meanwhile, the one of tick 12 has the news. */
function film({ game, next }: Playing, news: Parameters<Playing["next"]>[0], look: (view: Json) => void): void {
  for (let ms = 10; ms <= 1000; ms += 10) {
    pass(10);
    if (ms % 50 === 0) next(ms === 150 ? news : { ack: ms > 150 ? (news?.ack ?? 0) : 0 });
    look(game.sample());
  }
}

describe.each(Object.entries(WIRES))("on the %s wire", (_, seated) => {
  const shot = { x: 100, east: 600, fired: 10 };
  const xAt = (tick: number) => expect.closeTo(100 + 10 * (tick - 10));

  test("an object appears when its formula begins, and keeps to it", async () => {
    const playing = await seated();
    film(playing, { bolt: shot }, ({ tick, entities }) => {
      expect(entities.Bolt).toMatchObject(tick < 10 ? [] : [{ ...shot, x: xAt(tick) }]);
    });
    const { tick, entities } = playing.game.latest;
    expect(entities.Bolt).toMatchObject([{ ...shot, x: xAt(tick) }]);
  });

  test("a player sets out when its new formula begins", async () => {
    film(await seated(), { me: { ...shot, x: 0 } }, ({ tick, me }) => {
      expect(me.x).toBeCloseTo(10 * Math.max(0, tick - 10));
    });
  });

  test("a guessed object flies at once, and becomes the real one", async () => {
    const playing = await seated();
    const { game } = playing;
    game.guess("fire", (view: Json) => view.spawn("Bolt", { ...shot, y: 0, fired: view.tick }));
    game.send.fire();
    const [bolt] = game.sample().entities.Bolt;
    let last = { x: bolt.x, tick: 3 };
    film(playing, { bolt: shot, ack: 1 }, ({ tick, entities }) => {
      expect(entities.Bolt.map((each: object) => each === bolt)).toEqual([true]);
      expect(bolt.x - last.x).toBeGreaterThan(5 * (tick - last.tick) - 0.001);
      last = { x: bolt.x, tick };
    });
    expect(bolt.x).toEqual(xAt(game.sample().tick));
  });
});
