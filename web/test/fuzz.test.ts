// Damaged input through the whole client, from its socket and its storage to what a page reads.

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { hashText } from "../src/client/catalog/catalog.ts";
import { KeptSeat } from "../src/client/kept-seat.ts";
import { Link } from "../src/client/link.ts";
import { ProtocolError, SECRET_BYTES } from "../src/client/wire.ts";
import { catalogBytes } from "./catalog/support/game.ts";
import { writeWelcome } from "./catalog/support/server.ts";
import type { Json } from "./catalog/support/vectors.ts";
import { SEEDED } from "./support/arbitraries.ts";
import { pass, useVirtualTime } from "./support/arena.ts";
import { damaged, withValueChanged } from "./support/damage.ts";
import { catalog, type Dialect, dialects } from "./support/dialects.ts";
import { fullCatalog } from "./support/library.ts";
import { Page } from "./support/page.ts";
import { ScriptedSocket } from "./support/scripted-socket.ts";

useVirtualTime();

function dial(dialect: Dialect): Promise<Json> {
  const connecting = dialect.load()({ name: "Ada" }, { url: "http://game.test", WebSocket: ScriptedSocket });
  ScriptedSocket.latest.open();
  return connecting;
}

/** A welcome, a first state and three updates, which settle a page's first commands. */
function goodMessages(dialect: Dialect): Uint8Array[] {
  dial(dialect).catch(() => {});
  const talk = dialect.talk(ScriptedSocket.latest);
  ScriptedSocket.latest.end(1000);
  return [
    talk.welcome(1000, "ab".repeat(SECRET_BYTES)),
    talk.frame({ tick: 1003, x: 1, consumed: 0, refused: [], first: { seatedAt: 1000, earlier: [] } }),
    talk.frame({ tick: 1006, x: 2, consumed: 1, refused: [[0, "nö"]] }),
    talk.frame({ tick: 1009, x: 4, consumed: 2, refused: [] }),
    talk.frame({ tick: 1012, x: 8, consumed: 2, refused: [] }),
  ];
}

/** The link closes on whatever is thrown, so this looks at what that was. */
async function playsOnOrRefuses(dialect: Dialect, streams: fc.Arbitrary<Uint8Array[]>): Promise<void> {
  const close = vi.spyOn(Link.prototype, "close");
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  let refused = 0;
  const property = fc.asyncProperty(streams, async (messages) => {
    vi.clearAllMocks();
    let game: Json;
    dial(dialect).then(
      (seated) => {
        game = seated;
      },
      () => {},
    );
    const socket = ScriptedSocket.latest;
    for (const message of messages) {
      socket.deliver(message);
      for (let turn = 0; turn < 8; turn++) await undefined;
      pass(50);
      if (game) use(game);
    }
    game?.close();
    vi.clearAllTimers();
    const thrown = [...close.mock.calls.map(([, fault]) => fault?.error), ...logged.mock.calls.map((call) => call[1])];
    for (const error of thrown) if (error && !(error instanceof ProtocolError)) throw error;
    if (thrown.some(Boolean)) refused++;
  });
  await fc.assert(property, SEEDED);
  expect(Math.min(refused, SEEDED.numRuns - refused)).toBeGreaterThan(10);
}

function use(game: Json): void {
  JSON.stringify([game.latest, game.sample()]);
  try {
    game.send.mark?.({ at: 0, serial: 1 });
  } catch (error) {
    // A changed catalog may ask for other params, or leave no room for them.
    expect(String(error)).toMatch(/^TypeError: .*\. Pass |^RangeError: These commands take /);
  }
}

test.each(dialects)(
  "with any $name message damaged, a game plays on or ends in a protocol error",
  async (dialect) => {
    const good = goodMessages(dialect);
    const streams = good.map((victim) =>
      damaged(victim, 0).map((bad) => good.map((each) => (each === victim ? bad : each))),
    );
    await playsOnOrRefuses(dialect, fc.oneof(...streams));
  },
  30_000,
);

test("with any value of its catalog changed, a game plays on or ends in a protocol error", async () => {
  const [, ...frames] = goodMessages(catalog);
  const streams = withValueChanged(Buffer.from(catalogBytes(fullCatalog())).toString()).map((json) => [
    writeWelcome({ catalogHash: hashText(1n), tick: 1000, tickPeriodUs: 16_667 }, Buffer.from(JSON.stringify(json))),
    ...frames,
  ]);
  await playsOnOrRefuses(catalog, streams);
}, 60_000);

test("whatever storage holds, a kept seat is a ticket that can be sent, or none", () => {
  const { stored } = new Page();
  const seat = new KeptSeat("a");
  seat.hold({ instanceId: 7, secret: new Uint8Array(SECRET_BYTES) });
  seat.release(true);
  const [[key, good]] = [...stored] as [[string, string]];
  const texts = fc.oneof(
    fc.json(),
    damaged(Buffer.from(good), 0).map((bytes) => Buffer.from(bytes).toString()),
    withValueChanged(good).map((json) => JSON.stringify(json)),
  );
  let taken = 0;
  const property = fc.property(texts, (text) => {
    new Page(new Map([[key, text]]));
    const ticket = new KeptSeat("a").peek();
    if (!ticket) return;
    taken++;
    expect([...ticket.secret]).toEqual(JSON.parse(text).secret);
    expect([ticket.secret.length, ticket.instanceId]).toEqual([SECRET_BYTES, ticket.instanceId >>> 0]);
  });
  fc.assert(property, SEEDED);
  expect(Math.min(taken, SEEDED.numRuns - taken)).toBeGreaterThan(10);
});
