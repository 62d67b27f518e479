import { Activity, StrictMode } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { describe, expect, test, vi } from "vitest";
import { bindReact } from "../../src/react/index.ts";
import { dialects } from "../support/dialects.ts";
import { ModelServer, STEP_MS } from "../support/model-server.ts";
import { Page } from "../support/page.ts";
import { newContainer, settle, setUpStage } from "./stage.ts";

const { show, text, takeErrors } = setUpStage();

describe.each(dialects)("on the $name wire", (dialect) => {
  /** A page that has just loaded. Its `join` and `options` are new objects in every render. */
  function load(server = new ModelServer(dialect)) {
    const { GameProvider, useConnection, useGame, useView } = bindReact(dialect.load());
    const seen = { game: undefined, connection: undefined, statuses: [] };
    function Status() {
      seen.connection = useConnection();
      const { status, closing } = seen.connection;
      const said = closing ? `${status} ${closing.code} ${closing.reason}` : status;
      if (seen.statuses.at(-1) !== said) seen.statuses.push(said);
      return said;
    }
    function Ship() {
      seen.game = useGame();
      return ` at ${useView((view) => view.me.x)}`;
    }
    const App = ({ name = "Ada", ...options }) => (
      <StrictMode>
        <GameProvider
          join={{ name }}
          options={{ url: "http://game.test", WebSocket: server.WebSocket, token: () => "secret", ...options }}
          fallback={<Status />}
        >
          <Status />
          <Ship />
        </GameProvider>
      </StrictMode>
    );
    async function run(steps = 4) {
      for (let step = 0; step < steps; step++) {
        await server.run(STEP_MS);
        await settle();
      }
    }
    const closeCodes = () => server.connections.map(({ socket }) => socket.closedWith);
    return { server, App, seen, run, closeCodes };
  }

  async function playing(props = {}) {
    const page = load();
    await show(<page.App {...props} />);
    await page.run();
    return page;
  }

  test("StrictMode and inline props take one socket and one seat, which an unmount gives up", async () => {
    const { server, App, run, closeCodes } = load();
    await show(<App />);
    expect(text()).toBe("connecting");
    await show(<App />);
    await run();
    await show(<App room={undefined} />);
    await run();
    expect([text(), closeCodes(), server.seats.length]).toEqual(["connected at 0", [undefined], 1]);
    expect(server.latest.talk.asked.token).toBe("secret");
    await show(null);
    expect(closeCodes()).toEqual([1000]);
  });

  test.each([0, 1, 2])("an unmount %i steps into connecting gives the seat up", async (steps) => {
    const { stored } = new Page();
    const { App, run, closeCodes, seen } = load();
    await show(<App />);
    await run(steps);
    await show(null);
    await run();
    expect([closeCodes(), seen.game, stored.size]).toEqual([[1000], undefined, 0]);
  });

  test("an unmount while the token is awaited opens no socket, and holds up no other provider", async () => {
    const { App, run, closeCodes } = load();
    let give: (token: string) => void;
    await show(<App token={() => new Promise((resolve) => (give = resolve))} />);
    await show(<App key="another" />);
    await run();
    give("late");
    await run();
    expect([text(), closeCodes()]).toEqual(["connected at 0", [undefined]]);
  });

  test("an unmount ends the attempts to reach a server that is down", async () => {
    const { server, App, run } = load();
    server.answer = [1006];
    await show(<App />);
    await run(1);
    await show(null);
    await server.run(20_000);
    expect([server.connections.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  test.each([{ name: "Bob" }, { room: "den" }])("a change to %o gives the seat up and takes another", async (props) => {
    const { server, App, run, closeCodes, seen } = await playing();
    await show(<App {...props} />);
    expect(text()).toBe("connecting");
    await run();
    expect([closeCodes(), server.seats.length]).toEqual([[1000, undefined], 2]);
    expect(server.latest.socket.url.endsWith("?room=den")).toBe("room" in props);
    expect(seen.statuses).toEqual(["connecting", "connected", "connecting", "connected"]);
  });

  test("of changes made while connecting only the last is dialled, once the first has left", async () => {
    const { server, App, run, closeCodes } = load();
    for (const room of ["a", "ab", "abc"]) await show(<App room={room} />);
    await run(2);
    expect(closeCodes()).toEqual([undefined]);
    await run(6);
    expect([text(), closeCodes()]).toEqual(["connected at 0", [1000, undefined]]);
    expect(server.latest.socket.url).toMatch(/room=abc$/);
  });

  test("a new token keeps the seat, and is the one that the next attempt sends", async () => {
    const { server, App, run, seen } = await playing({ token: "old" });
    await show(<App token="new" />);
    server.end();
    server.x = 8;
    await run(16);
    expect(server.connections.map(({ talk }) => talk.asked.token)).toEqual(["old", "new"]);
    expect([text(), server.seats.length]).toEqual(["connected at 8", 1]);
    expect(seen.statuses).toEqual(["connecting", "connected", "reconnecting", "connected"]);
  });

  test("a reloaded page gets its seat back", async () => {
    const page = new Page();
    const { server, closeCodes } = await playing();
    page.fire("pagehide");
    await settle();
    expect(closeCodes()).toEqual([undefined]);
    server.silence();
    new Page(page.stored);

    const { App, run, seen } = load(server);
    const root = createRoot(newContainer());
    root.render(<App />);
    await settle();
    await run();
    expect([seen.game.reclaimed, server.seats.length, server.connections.length]).toEqual([true, 1, 2]);
    root.unmount();
  });

  test("a refusal shows in the fallback, and retry connects once however often it is called", async () => {
    const { server, App, run, seen } = load();
    server.answer = [4900, "no such room"];
    await show(<App />);
    await run();
    await show(<App />);
    expect([text(), server.connections.length]).toEqual(["refused 4900 no such room", 1]);
    server.answer = undefined;
    const { retry } = seen.connection;
    retry();
    retry();
    await settle();
    await run();
    retry();
    await run();
    expect([text(), server.connections.length]).toEqual(["connected at 0", 2]);
  });

  test("a game that has ended keeps its children, with the reason, until a retry", async () => {
    const { server, run, seen } = await playing();
    server.end(4902, "replaced");
    await settle();
    expect(text()).toBe("replaced 4902 replaced at 0");
    seen.connection.retry();
    await run(6);
    expect(seen.statuses).toEqual(["connecting", "connected", "replaced 4902 replaced", "connecting", "connected"]);
  });

  test("a token function that throws is a refusal with its message", async () => {
    await playing({ token: () => Promise.reject(new DOMException("signed out", "AbortError")) });
    expect(text()).toBe("refused 1006 signed out");
    expect(takeErrors()).toEqual([expect.stringContaining("could not connect")]);
  });

  test("a hidden Activity gives the seat up, and takes another when it is shown", async () => {
    const { App, run, closeCodes } = load();
    for (const mode of ["visible", "hidden", "visible"]) {
      await show(
        <Activity mode={mode}>
          <App />
        </Activity>,
      );
      await run();
    }
    expect([text(), closeCodes()]).toEqual(["connected at 0", [1000, undefined]]);
  });

  test("the fallback that a server has rendered hydrates, and only then connects", async () => {
    const { server, App, run } = load();
    const container = newContainer();
    container.innerHTML = renderToString(<App />);
    await settle();
    expect([container.textContent, server.connections]).toEqual(["connecting", []]);
    const root = hydrateRoot(container, <App />);
    await settle();
    await run();
    expect(container.textContent).toBe("connected at 0");
    root.unmount();
  });
});
