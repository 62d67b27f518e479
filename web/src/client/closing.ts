// What each way of ending a connection means to a client.

import type { Closing, Status } from "./api.ts";
import { CloseCode } from "./wire.ts";

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 30_000;
/** A server holds a seat for 30 s by default, so a lost link is tried more often for that long. */
const GRACE_MS = 30_000;
const MAX_WAIT_IN_GRACE_MS = 4000;

const STATUS_BY_CODE: Readonly<Record<number, Status>> = {
  [CloseCode.otherSchema]: "outOfDate",
  [CloseCode.replaced]: "replaced",
  [CloseCode.seatGone]: "seatLost",
};

/** Whether the network is to blame, and not a decision of either side. */
export function isLostLink(code: number): boolean {
  return code === CloseCode.broken || code === CloseCode.silence || code === CloseCode.lateHello;
}

export function mayRetryAfter(code: number): boolean {
  const isFinal = [CloseCode.normal, CloseCode.wrongMessage, CloseCode.badMessage, CloseCode.tooLarge] as number[];
  return !isFinal.includes(code) && !(code > CloseCode.lateHello && code <= 4999);
}

/** The wait before retry number `tries`, counted from 0. The jitter spreads out the clients of a server that fell. */
export function retryWaitMs(tries: number, sinceLostLinkMs: number): number {
  const capMs = sinceLostLinkMs < GRACE_MS ? MAX_WAIT_IN_GRACE_MS : MAX_WAIT_MS;
  return Math.min(capMs, FIRST_WAIT_MS * 2 ** tries) * (1 - Math.random() / 2);
}

export function finalStatus(code: number, undecodable: boolean): Status {
  return STATUS_BY_CODE[code] ?? (undecodable ? "failed" : "closed");
}

export function describeClosing({ code, reason }: Closing): string {
  return reason ? `${code}: ${reason}` : String(code);
}
