import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { pagesAt } from "./demo.ts";

/** Stands between a browser and a server on this machine, and breaks their link. It stops with the test. */
export async function startProxy(serverPort: string) {
  const sockets = new Set<Socket>();
  let port: string | undefined = serverPort;

  function relay(from: Socket, to: Socket): void {
    sockets.add(from);
    from.setNoDelay().pipe(to);
    from.on("error", () => to.destroy());
    from.on("close", () => sockets.delete(from));
  }

  const proxy = createServer((near) => {
    if (port === undefined) return void near.destroy();
    const far = connect(Number(port), "127.0.0.1");
    relay(near, far);
    relay(far, near);
  });

  /** Breaks every connection with no closing handshake, and lets no new one through. */
  function cut(): void {
    port = undefined;
    for (const socket of sockets) socket.destroy();
  }

  /** Lets connections through again, perhaps to another server. */
  function mend(to = serverPort): void {
    port = to;
  }

  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  return { ...pagesAt(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`), cut, mend };
}
