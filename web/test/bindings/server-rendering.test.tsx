import { renderToString } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { bindReact } from "../../src/react/index.ts";

const connect = vi.fn();
const { GameProvider, useConnection, useGame, useView, useEvent } = bindReact(connect);
const Calling = ({ hook }) => String(hook());

test("with no DOM, a provider renders its fallback and connects to nothing", async () => {
  const fallback = <Calling hook={() => useConnection().status} />;
  expect(renderToString(<GameProvider fallback={fallback}>the game</GameProvider>)).toBe("connecting");
  await new Promise((resolve) => setImmediate(resolve));
  expect(connect).not.toHaveBeenCalled();
});

test("a hook in the wrong place says where it belongs", () => {
  expect(() => renderToString(<Calling hook={useConnection} />)).toThrow("useConnection needs a GameProvider");
  for (const [name, hook] of Object.entries({ useGame, useView, useEvent })) {
    expect(() => renderToString(<GameProvider fallback={<Calling hook={hook} />} />)).toThrow(`${name} needs a seat`);
  }
});
