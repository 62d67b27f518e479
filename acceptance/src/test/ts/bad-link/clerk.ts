// The pages of CutsTest.

import type { AnyShape, Client } from "../../../../../web/src/client/api.ts";
import { connect } from "./sockets.ts";

const clerks: { game: Client<AnyShape>; sent: number; clockRanBack: boolean; outcomes: string[] }[] = [];

export function joinAsClerk(number: number, schema: string): void {
  connect("ledger", number, schema).then((game) => {
    clerks[number] = { game, sent: 0, clockRanBack: false, outcomes: [] };
    let lastTick = 0;
    game.onUpdate(({ tick }) => {
      clerks[number].clockRanBack ||= tick < lastTick;
      lastTick = tick;
    });
  }, console.error);
}

export function enter(number: number, count: number): boolean {
  const clerk = clerks[number];
  if (!clerk) return false;
  const { openedAt, desk } = clerk.game.latest.instance;
  for (let i = 0; i < count; i++) {
    const serial = clerk.sent++;
    clerk.game.send[serial % 5 === 0 ? "enterSlowly" : "enter"]({ serial, openedAt, desk }).then((outcome) =>
      clerk.outcomes.push(outcome.ok ? "" : outcome.reason),
    );
  }
  return true;
}

/** The state is that of `sample()`, which has come through all that `latest` has and the render clock too. */
export function books(number: number): object {
  const { game, clockRanBack, outcomes } = clerks[number];
  const { players, entities } = game.sample();
  return {
    status: game.status,
    clockRanBack,
    outcomes,
    totals: Object.fromEntries(players.map(({ number, total }) => [number, total])),
    slips: entities.Slip.map(({ value }) => value),
  };
}

export function leave(number: number): void {
  clerks[number].game.close();
}
