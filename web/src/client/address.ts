import type { ConnectOptions } from "./api.ts";
import { unfit } from "./fit.ts";

export function socketUrl(game: string, moduleUrl: string | undefined, options: ConnectOptions): string {
  const base = options.url ?? servingBase(game, moduleUrl) ?? pageOrigin(game);
  if (!isServerUrl(base)) throw unfit("options.url", base, "an http(s):// or ws(s):// URL");
  const { protocol, host, pathname } = new URL(base);
  const query = (["room", "instance", "create", "spectate"] as const)
    .flatMap((key) => {
      // `URLSearchParams` gives null for a room that a page's address doesn't name.
      const value = options[key] ?? false;
      return value === false ? [] : `${key}=${encodeURIComponent(value)}`;
    })
    .join("&");
  const path = `${pathname.replace(/\/+$/, "")}/${encodeURIComponent(game)}`;
  return `${protocol.replace("http", "ws")}//${host}${path}${query && `?${query}`}`;
}

export function isServerUrl(text: string): boolean {
  try {
    return /^(http|ws)s?:\/\/[^/]/i.test(text) && !!new URL(text);
  } catch {
    return false;
  }
}

function servingBase(game: string, moduleUrl: string | undefined): string | undefined {
  if (!isHttp(moduleUrl)) return undefined;
  const { origin, pathname } = new URL(moduleUrl);
  const suffix = `/${encodeURIComponent(game)}/`;
  const folder = pathname.replace(/(?:catalog-)?client\.js$/, "");
  return folder.endsWith(suffix) ? origin + folder.slice(0, -suffix.length) : undefined;
}

function pageOrigin(game: string): string {
  const origin = globalThis.location?.origin;
  if (isHttp(origin)) return origin;
  throw new Error(`Nothing says where ${game}'s server is. Pass it: connect(join, { url: "http://localhost:7777" }).`);
}

function isHttp(url: string | undefined): url is string {
  return /^https?:/.test(url ?? "");
}
