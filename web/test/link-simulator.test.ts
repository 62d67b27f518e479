import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import type { LinkOptions } from "../src/client/api.ts";
import { LinkSimulator } from "../src/client/link-simulator.ts";

type Socket = globalThis.WebSocket & { addedRttMs: number };

/** The server's end of a wrapped socket. A message is one number. */
class FarEnd {
  static all: FarEnd[] = [];
  readonly got: { value: number; at: number }[] = [];
  readyState = 1;
  closedWith: number | undefined;
  onmessage?: (event: { data: number }) => void;
  onclose?: (event: { code: number }) => void;

  constructor() {
    FarEnd.all.push(this);
  }

  send([value]: Uint8Array): void {
    this.got.push({ value: value as number, at: performance.now() });
  }

  close(code: number): void {
    this.closedWith ??= code;
    this.readyState = 3;
  }

  say(data: number): void {
    this.onmessage?.({ data });
  }
}

function dial(link: LinkSimulator) {
  const socket = new link.WebSocket("ws://127.0.0.1/arena", []) as Socket;
  const heard: FarEnd["got"] = [];
  const closes: number[] = [];
  socket.onmessage = ({ data }) => heard.push({ value: data, at: performance.now() });
  socket.onclose = ({ code }) => closes.push(code);
  const say = (value: number) => socket.send(Uint8Array.of(value));
  return { link, socket, say, heard, closes, far: FarEnd.all.at(-1) as FarEnd };
}

function linkWith(options: LinkOptions = {}) {
  return dial(new LinkSimulator({ ...options, WebSocket: FarEnd }));
}

describe("in virtual time", () => {
  beforeEach(() => {
    vi.useFakeTimers();
    FarEnd.all = [];
    let seed = 1;
    vi.spyOn(Math, "random").mockImplementation(() => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed / 2_147_483_647;
    });
  });

  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });

  test("a link with no settings passes messages on at once", () => {
    const { say, heard, far } = linkWith();
    say(1);
    far.say(2);
    expect([far.got, heard, vi.getTimerCount()]).toEqual([[{ value: 1, at: 0 }], [{ value: 2, at: 0 }], 0]);
  });

  test("half of the round trip is added each way, to the bytes as they were when sent", () => {
    const { socket, heard, far } = linkWith({ rttMs: 150 });
    const buffer = Uint8Array.of(1);
    socket.send(buffer);
    buffer[0] = 9;
    far.say(2);
    vi.runAllTimers();
    expect([far.got, heard, socket.addedRttMs]).toEqual([[{ value: 1, at: 75 }], [{ value: 2, at: 75 }], 150]);
  });

  test("jitter fills its range, and keeps the order", () => {
    const { heard, far } = linkWith({ rttMs: 150, jitterMs: 30 });
    for (let sentAt = 0; sentAt < 20_000; sentAt += 20) {
      far.say(sentAt);
      vi.advanceTimersByTime(20);
    }
    vi.runAllTimers();
    const delays = heard.map(({ value, at }) => at - value);
    expect(heard.map(({ value }) => value)).toEqual(Array.from({ length: 1000 }, (_, i) => 20 * i));
    expect(Math.min(...delays)).toSatisfy((ms: number) => ms >= 45 && ms < 50);
    expect(Math.max(...delays)).toSatisfy((ms: number) => ms > 100 && ms <= 105);
  });

  test("a message sent after the delay is lowered waits for those before it", () => {
    const { link, socket, say, far } = linkWith({ rttMs: 400, stallMs: 7 });
    say(1);
    link.set({ rttMs: 0 });
    say(2);
    vi.runAllTimers();
    expect(far.got.map(({ value, at }) => `${value} at ${at}`)).toEqual(["1 at 200", "2 at 200"]);
    expect([socket.addedRttMs, link.settings.stallMs]).toEqual([0, 7]);
  });

  test("a stall holds up both ways, and what was already on its way", () => {
    const { link, say, heard, far } = linkWith({ rttMs: 100 });
    say(1);
    link.stall(1000);
    link.stall(10);
    far.say(2);
    vi.runAllTimers();
    expect([far.got, heard]).toEqual([[{ value: 1, at: 1000 }], [{ value: 2, at: 1000 }]]);
  });

  test("either end's close follows its messages, and keeps its code", () => {
    const { link, socket, say, heard, closes, far } = linkWith({ rttMs: 100 });
    say(1);
    socket.close(1000);
    far.say(2);
    far.onclose?.({ code: 4100 });
    expect([far.closedWith, closes]).toEqual([undefined, []]);
    vi.runAllTimers();
    link.drop();
    vi.runAllTimers();
    expect([far.got.length, far.closedWith, heard.length, closes]).toEqual([1, 1000, 1, [4100]]);
  });

  test("a drop loses what is on its way, tells both ends, and holds the seat", () => {
    const { link, say, heard, closes, far } = linkWith({ rttMs: 100 });
    say(1);
    far.say(2);
    link.drop();
    far.onclose?.({ code: 4001 });
    vi.runAllTimers();
    expect([far.got, heard, closes, far.closedWith]).toEqual([[], [], [1006], 4001]);
  });

  test("a silent drop tells neither end, and no close gives the seat up through it", () => {
    const { link, socket, say, heard, closes, far } = linkWith();
    link.drop({ silent: true });
    say(1);
    far.say(2);
    vi.advanceTimersByTime(60_000);
    expect([far.got, heard, closes, far.closedWith]).toEqual([[], [], [], undefined]);

    socket.close(1000);
    expect(far.closedWith).toBe(4001);
  });

  test("a silent drop that swallows a close leaves no socket open", () => {
    const { link, socket, far } = linkWith({ rttMs: 100 });
    socket.close(1000);
    link.drop({ silent: true });
    expect(far.closedWith).toBe(4001);
  });

  test("while the network is down, a new socket fails without reaching the server", () => {
    const { link } = linkWith();
    link.drop({ downMs: 3000 });
    vi.advanceTimersByTime(2999);
    const early = dial(link);
    vi.advanceTimersByTime(1);
    expect([early.closes, FarEnd.all.length]).toEqual([[1006], 1]);

    const { say, far } = dial(link);
    say(1);
    expect([far.got.length, FarEnd.all.length]).toEqual([1, 2]);
  });

  test("messages get through while timers don't run, as in a hidden tab", () => {
    const { say, heard, far } = linkWith({ rttMs: 100 });
    say(1);
    far.say(2);
    vi.spyOn(performance, "now").mockReturnValue(50);
    far.say(3);
    expect([far.got, heard]).toEqual([[{ value: 1, at: 50 }], [{ value: 2, at: 50 }]]);
  });

  test("stalls and drops come by chance at their rates", () => {
    let end = linkWith({ stallsPerMinute: 12, stallMs: 300, dropsPerMinute: 4 });
    const stall = vi.spyOn(end.link, "stall");
    for (let ms = 0; ms < 30 * 60_000; ms += 200) {
      vi.advanceTimersByTime(200);
      end.far.say(0);
      if (end.far.closedWith) end = dial(end.link);
    }
    expect(stall).toHaveBeenCalledWith(300);
    expect(Math.abs(stall.mock.calls.length / 30 - 12)).toBeLessThan(2);
    expect(Math.abs(FarEnd.all.length / 30 - 4)).toBeLessThan(1);
  });

  test("a bad setting is named, and changes nothing", () => {
    const { link } = linkWith({ rttMs: 20 });
    expect(() => link.set({ rttMs: 5, jitterMs: -1 })).toThrow("jitterMs is -1");
    expect(() => link.set({ lagMs: 5 } as object)).toThrow('no setting "lagMs"');
    expect(() => link.stall(Number.NaN)).toThrow("ms is NaN");
    expect(() => link.drop({ downMs: Infinity })).toThrow("downMs is Infinity");
    expect(() => linkWith({ rttMs: "150" as never })).toThrow("rttMs is 150. Pass a number");
    expect(link.settings.rttMs).toBe(20);
  });
});

test("it wraps a real socket: subprotocols, binary messages, and a drop that is no 1000", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => server.close());
  await once(server, "listening");
  const link = new LinkSimulator({ rttMs: 20, WebSocket });
  const socket = new link.WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`, ["tickwire"]) as Socket;
  socket.onopen = () => socket.send(Uint8Array.of(1, 2));
  const [far] = await once(server, "connection");
  far.on("message", (message: Buffer) => far.send(message.reverse()));

  const { data } = await new Promise<MessageEvent>((heard) => Object.assign(socket, { onmessage: heard }));
  expect([far.protocol, data]).toEqual(["tickwire", Uint8Array.of(2, 1).buffer]);
  link.drop();
  expect((await once(far, "close"))[0]).toBe(4001);
});
