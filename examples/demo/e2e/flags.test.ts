import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { runDemo, startDemo } from "./demo.ts";

const STACK_TRACE = /^\s+at /m;

test("the Demo prints a URL whose page leads to both games", async () => {
  const { url } = await startDemo();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const read = async (path: string) => (await fetch(new URL(path, url))).text();
  const links = [...(await read("")).matchAll(/<a [^>]*href="(.*?)"/g)].map(([, path = ""]) => read(path));
  expect(await Promise.all(links)).toEqual([
    expect.stringContaining("<title>Arena"),
    expect.stringContaining("<title>Liar's Dice"),
  ]);
});

test("--tcp-port prints a second address, which greets with the catalog wire's preamble", async () => {
  const { hostname, port } = new URL((await startDemo({ withTcp: true })).tcpUrl);
  const socket = connect(Number(port), hostname);
  const [greeting] = await once(socket, "data");
  socket.destroy();
  expect(String(greeting)).toBe("TYP2");
});

test("--help lists the flags and starts nothing", () => {
  const { status, stdout } = runDemo("--help");
  expect(status).toBe(0);
  for (const flag of ["--port", "--host", "--bots"]) expect(stdout).toContain(flag);
});

test.each([
  ["--port=70000", "port is 70000"],
  ["--port=many", "'many' is not an int"],
  ["--host=", "The host is empty"],
  ["--bots=-1", "-1 bots"],
  ["--trust-proxy=nginx", '"nginx" is no proxy'],
  ["--tls-cert=chain.pem", "--tls-key"],
  ["--drain-seconds=-1", "drainDeadline"],
  ["--robots=3", "Unknown option: '--robots=3'"],
])("%s is refused in words", (flag, words) => {
  const { status, stderr } = runDemo(flag);
  expect(status).toBe(2);
  expect(stderr).toContain(words);
  expect(stderr).not.toMatch(STACK_TRACE);
});

test("a port in use is named", async () => {
  const { port } = await startDemo();
  const { status, stderr } = runDemo("--port", port);
  expect(status).toBe(1);
  expect(stderr).toContain(port);
  expect(stderr).not.toMatch(STACK_TRACE);
});
