// What the rest of the client needs from a wire format.

import type { Closing } from "./api.ts";
import * as CloseCode from "./close-code.ts";
import type { Outline } from "./schema.ts";

export { CloseCode };

export type Fields = Record<string, unknown>;

export type Message = Uint8Array<ArrayBuffer>;

/** Names one object from its appearance until it is gone. Unlike a netId, it never shifts and is never reused. */
export type Key = number;

export const INSTANCE_KEY: Key = 0;
export const OWN_PLAYER_KEY: Key = 1;

/** The type name of every player. */
export const PLAYER = "player";

/** The fields that an update has for one object. */
export interface Sighting {
  readonly key: Key;
  readonly fields: Fields;
  readonly teleported?: boolean;
}

/** One step of a viewer's state: `gone` applies first, then `appear`, then `changed`, which has no object twice. */
export interface Update<Changed = Sighting> {
  readonly tick: number;
  /** How long a tick lasts from now on, if the server has said. */
  readonly tickMs?: number | undefined;
  /** How many ticks' worth of this player's commands have kept waiting at the server, if it has just said. */
  readonly backlogTicks?: number | undefined;
  /** The count of commands that the server has consumed, mod 256. */
  readonly ack: number;
  /** After a return, the commands that were refused of late. `ago` 0 is the last that the ack covers. */
  readonly refusals?: readonly { readonly ago: number; readonly reason: string }[] | undefined;
  readonly gone: readonly Key[];
  readonly appear: readonly { readonly key: Key; readonly type: string; readonly fields: Fields }[];
  readonly changed: readonly Changed[];
  readonly events: readonly { readonly type: string; readonly fields: Fields }[];
}

/** A command whose params are fitted and copied. */
export interface Command {
  readonly params: Fields;
  /** Called each time that it is sent. */
  write(): Message;
}

/** What gets a seat back. Whoever has it can take the seat, so it is never logged or put in a URL. */
export interface Ticket {
  readonly secret: Uint8Array;
  /** 0 on a wire whose secret is enough. */
  readonly instanceId: number;
}

export const SECRET_BYTES = 16;

export function newSecret(): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
}

/** The subprotocol that says that a client follows a 4904. Offered first, it also selects the packed wire. */
export const TICKWIRE = "tickwire";

/** How one connection begins. */
export interface Greeting {
  readonly subprotocols: string[];
  readonly hello: Message;
  /** The instance to ask for, in place of the page's room or instance. */
  readonly instance?: number | undefined;
}

/** The connection, as its wire sees it. */
export interface Outlet {
  /** The delay that a simulated socket adds. */
  readonly addedRttMs: number;
  send(message: Message): void;
}

/**
 * One seat's format, on one connection after another. Readers throw `ProtocolError`, and writers throw for a value that
 * the schema can't carry.
 */
export interface Wire {
  /** These two are known once an update has brought the first state. */
  readonly outline: Outline;
  readonly instanceId: number;
  readonly rttMs: number | undefined;
  /** Read it after each welcome. It is undefined if the seat ends with its connection. */
  readonly ticket: Ticket | undefined;
  /** Whether the server may send no update while its game is running. Any message is then a sign of life. */
  readonly mayIdle?: boolean;
  /** Called once for each connection. */
  greet(token: string): Greeting;
  /** `number` counts the seat's commands from 0. */
  fitCommand(name: string, params: unknown, renderTick: number, number: number): Command;
  /** The wire may send messages of its own from now until `stop`. */
  readWelcome(message: Uint8Array, outlet: Outlet): void;
  /** Reads any later message. Returns undefined if it is no update, or the connection has no whole state yet. */
  readUpdate(message: Uint8Array): Update | undefined;
  /** The last message of a connection whose seat the client gives up. */
  writeFarewell?(closing: Closing): Message;
  /** Called at the end of each connection. */
  stop?(): void;
}

/** The event that says why a command was refused. Its `command` is the command's number, mod 256. */
export const REFUSED = "Refused";

/** The server sent something that ends the connection. */
export class ProtocolError extends Error {
  readonly code: number;

  constructor(reason: string, code: number = CloseCode.badMessage) {
    super(reason);
    this.code = code;
  }
}

/** The server has ended the connection with a message of its wire's, and not by closing the socket. */
export class Dismissal extends ProtocolError {
  readonly isDismissal = true;
}
