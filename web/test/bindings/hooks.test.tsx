import { memo, StrictMode, Suspense, use, useLayoutEffect, useState } from "react";
import { expect, test, vi } from "vitest";
import { bindReact } from "../../src/react/index.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { connect, drone, firstState, hit, myChange, pass, schema } from "../support/arena.ts";
import { dialects } from "../support/dialects.ts";
import { Frames } from "../support/frames.ts";
import { ModelServer, STEP_MS } from "../support/model-server.ts";
import { ScriptedSocket } from "../support/scripted-socket.ts";
import { settle, setUpStage } from "./stage.ts";

const { show, text, takeErrors } = setUpStage();
const { GameProvider, useView, useEvent, useSecondsUntil } = bindReact(connect);

const inGame = (children) => (
  <GameProvider join={{ name: "Ada" }} options={{ url: "http://game.test", WebSocket: ScriptedSocket }}>
    {children}
  </GameProvider>
);

/** Seats the page. The function that it returns delivers updates in one burst, as it does the first ones. */
async function play(page, ...first) {
  await show(page);
  const [socket, frames] = [ScriptedSocket.latest, new Frames(schema)];
  const update = (...updates) => {
    for (const said of updates) socket.deliver(frames.update(said));
    return settle();
  };
  socket.open();
  socket.deliver(frames.welcome(7));
  await update(...first);
  return update;
}

test.each(dialects)("on the $name wire, a component renders only when what it reads changes", async (dialect) => {
  const server = new ModelServer(dialect);
  const { GameProvider, useGame, useView, useEvent, useConnection } = bindReact(dialect.load());
  const renders = { x: 0, far: 0, fuel: 0, drones: 0, game: 0, event: 0, status: 0 };
  const reasons = [];
  let game: Json;
  const hooks = {
    x: () => useView(({ me }) => me.x),
    far: () => useView(({ me }) => me.x >= 24),
    fuel: () => useView(({ me, instance }) => ({ left: [me.fuel], instance })),
    drones: () => useView(({ entities }) => entities.Drone),
    game: () => (game = useGame()),
    event: () => useEvent("Refused", ({ reason }) => reasons.push(reason)),
    status: useConnection,
  };
  function Reader({ name }) {
    hooks[name]();
    renders[name]++;
  }
  await show(
    <GameProvider join={{ name: "Ada" }} options={{ url: "http://game.test", WebSocket: server.WebSocket }}>
      {Object.keys(hooks).map((name) => (
        <Reader key={name} name={name} />
      ))}
    </GameProvider>,
  );
  for (let step = 0; step < 40; step++) {
    server.x = 8 * Math.floor(step / 10);
    if (step === 15) game.send.mark({ at: 0, serial: 3 });
    await server.run(STEP_MS);
    await settle();
  }
  expect(renders).toEqual({ x: 4, far: 2, fuel: 1, drones: 1, game: 1, event: 1, status: 1 });
  expect(reasons).toEqual(["no 3"]);
});

test("an inline selector follows its props, and an equal selection keeps its identity", async () => {
  const selections = new Set();
  function Beyond({ x }) {
    const drones = useView(({ entities }) => entities.Drone.filter((drone) => drone.x > x));
    selections.add(drones);
    return drones.map((drone) => drone.x).join();
  }
  const update = await play(inGame(<Beyond x={0} />), firstState(drone(10), drone(20)));
  await show(inGame(<Beyond x={5} />));
  expect([text(), selections.size]).toEqual(["10,20", 1]);
  await show(inGame(<Beyond x={15} />));
  await update({ changed: [{ netId: 2, fields: { x: 11 } }] });
  expect([text(), selections.size]).toEqual(["20", 2]);
});

test("a memoized row renders only when its own object changes, though others leave", async () => {
  const rendered = [];
  const Row = memo(({ drone }) => void rendered.push(drone.x));
  const List = () => useView(({ entities }) => entities.Drone).map((drone) => <Row key={drone.x} drone={drone} />);
  const update = await play(inGame(<List />), firstState(drone(1), drone(2), drone(3)));
  await update({ gone: [2], changed: [{ netId: 3, fields: { x: 4 } }] });
  expect(rendered).toEqual([1, 2, 3, 4]);
});

test("a row whose selector would throw for an object that has gone is removed first", async () => {
  const Row = ({ index }) => useView(({ entities }) => entities.Drone[index].x);
  const List = () => useView(({ entities }) => entities.Drone.map((_, i) => i)).map((i) => <Row key={i} index={i} />);
  const update = await play(inGame(<List />), firstState(drone(1), drone(2)));
  await update({ gone: [3] });
  expect(text()).toBe("1");
});

test("a selector may return something that has no content", async () => {
  const Fuel = () => useView(({ me }) => new Date(me.fuel)).getTime();
  const update = await play(inGame(<Fuel />), firstState());
  await update(myChange({ fuel: 5 }));
  expect(text()).toBe("5");
});

function Log({ until }) {
  if (until) use(until);
  const fuel = useView(({ me }) => me.fuel);
  const [lines, setLines] = useState([]);
  useEvent("Hit", ({ damage }) => setLines((before) => [...before, `${damage}@${fuel}`]));
  return lines.join();
}

test("events that come before the children have mounted are heard once, under StrictMode too", async () => {
  await play(<StrictMode>{inGame(<Log />)}</StrictMode>, firstState(hit(1), hit(2)), { appear: [hit(3)] });
  expect(text()).toBe("1@1000,2@1000,3@1000");
});

test("events wait for children that are still loading", async () => {
  let load: () => void;
  const until = new Promise((resolve) => (load = resolve));
  const update = await play(<Suspense>{inGame(<Log until={until} />)}</Suspense>, firstState(hit(1)));
  await update({ appear: [hit(2)] });
  load();
  await show(<Suspense>{inGame(<Log />)}</Suspense>);
  expect(text()).toBe("1@1000,2@1000");
});

test("a component that Suspense has hidden still hears events", async () => {
  const never = new Promise(() => {});
  const page = (until) =>
    inGame(
      <Suspense>
        <Log until={until} />
      </Suspense>,
    );
  const update = await play(page(), firstState());
  await show(page(never));
  await update({ appear: [hit(1)] });
  await show(page());
  expect(text()).toBe("1@1000");
});

test("an event is heard after its update has rendered, by a component which that update mounts too", async () => {
  const order = [];
  function Alarm() {
    useEvent("Hit", ({ damage }) => order.push(`hit ${damage}`));
  }
  function Tank() {
    const fuel = useView(({ me }) => me.fuel);
    useLayoutEffect(() => void order.push(`fuel ${fuel}`));
    return fuel < 10 && <Alarm />;
  }
  const update = await play(inGame([<Log key="log" />, <Tank key="tank" />]), firstState());
  await update({ appear: [hit(1)], ...myChange({ fuel: 9 }) });
  await update({ appear: [hit(2)], ...myChange({ fuel: 50 }) });
  expect(order).toEqual(["fuel 1000", "fuel 9", "hit 1", "fuel 50"]);
  expect(text()).toBe("1@9,2@50");
});

test("a listener that throws is logged, and costs no other its event", async () => {
  function Broken() {
    useEvent("Hit", () => {
      throw new Error("oops");
    });
  }
  await play(inGame([<Broken key="broken" />, <Log key="log" />]), firstState(hit(1)));
  expect([text(), takeErrors()]).toEqual(["1@1000", [expect.stringMatching(/"event Hit" threw.*oops/)]]);
});

test("a countdown runs while the server is silent, renders once a second, and stops at zero", async () => {
  const shown = [];
  const Clock = () => void shown.push(useSecondsUntil(3 + 3 * schema.tickRate));
  await play(inGame(<Clock />), firstState());
  for (let ms = 0; ms < 4500; ms += 100) {
    expect(shown.at(-1)).toBe(Math.max(0, 3 - Math.floor(ms / 1000)));
    pass(100);
    await settle();
  }
  expect(shown).toEqual([3, 2, 1, 0]);
});

test("a countdown that mounts in a silence starts from the present, and leaves no timer", async () => {
  const Clock = () => useSecondsUntil(3 + 10 * schema.tickRate);
  await play(inGame(null), firstState());
  pass(2500);
  const timers = vi.getTimerCount();
  await show(inGame(<Clock />));
  expect(text()).toBe("8");
  await show(inGame(null));
  expect(vi.getTimerCount()).toBe(timers);
});

test("an update puts a countdown forward, but a late one never puts it back", async () => {
  const Clock = () => useSecondsUntil(3 + 10 * schema.tickRate);
  const update = await play(inGame(<Clock />), firstState());
  pass(1000);
  await update({ delta: 54 });
  expect(text()).toBe("9");
  await update({ delta: 186 });
  expect(text()).toBe("6");
});
