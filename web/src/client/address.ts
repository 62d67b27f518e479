import type { ConnectOptions } from "./api.ts";
import { unfit } from "./fit.ts";

/** A client as its server gives it, or pasted into the game's page. The groups are the base URL and the game. */
const SERVED = /^(https?:\/\/[^?#]+)\/([^/?#]+)\/((catalog-)?client\.js)?([?#]|$)/;

export function socketUrl(game: string, moduleUrl: string | undefined, options: ConnectOptions): string {
  const name = encodeURIComponent(game);
  const served = moduleUrl?.match(SERVED);
  const base = options.url ?? (served?.[2] === name ? served[1] : globalThis.location?.origin);
  if (!isServerUrl(base)) throw unfit("options.url", base, "the server's http(s):// or ws(s):// URL");
  const { protocol, host, pathname } = new URL(base);
  const query = (["room", "instance", "createRoom", "spectate"] as const)
    .flatMap((key) => {
      // `URLSearchParams` gives null for a room that a page's address doesn't name.
      const value = options[key] ?? false;
      return value === false ? [] : `${key.replace("Room", "")}=${encodeURIComponent(value)}`;
    })
    .join("&");
  return `${protocol.replace("http", "ws")}//${host}${pathname.replace(/\/+$/, "")}/${name}${query && `?${query}`}`;
}

/** A client that has TLS goes nowhere without it, because it would send its token and its secret there. */
export function mayMove(from: string, to: string): boolean {
  return isServerUrl(to) && (/^(http|ws)s/i.test(to) || !/^(http|ws)s/i.test(from));
}

function isServerUrl(text: string | undefined): text is string {
  try {
    return /^(http|ws)s?:\/\/[^/]/i.test(text as string) && !!new URL(text as string);
  } catch {
    return false;
  }
}
