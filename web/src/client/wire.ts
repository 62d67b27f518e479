// What the rest of the client needs from a wire format.

import type { Closing } from "./api.ts";
import type { Outline } from "./schema.ts";

export type Fields = Record<string, unknown>;

export type Message = Uint8Array<ArrayBuffer>;

/** Names one object from its appearance until it is gone. Unlike a netId, it never shifts and is never reused. */
export type Key = number;

export const INSTANCE_KEY: Key = 0;
export const OWN_PLAYER_KEY: Key = 1;

/** The type name of every player. */
export const PLAYER = "player";

/** One step of a viewer's state: `gone` applies first, then `appear`, then `changed`. */
export interface Update {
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
  readonly changed: readonly { readonly key: Key; readonly fields: Fields; readonly teleported?: boolean }[];
  readonly events: readonly { readonly type: string; readonly fields: Fields }[];
}

/** A command whose params are fitted and copied. */
export interface Command {
  readonly params: Fields;
  /** Called each time that it is sent. */
  write(): Message;
}

/** One connection's format. Readers throw `ProtocolError`; writers throw for a value that the schema can't carry. */
export interface Wire {
  readonly subprotocols: readonly string[];
  /** These two are known once an update has brought the first state. */
  readonly outline: Outline;
  readonly instanceId: number;
  readonly rttMs?: number | undefined;
  writeHello(join: unknown): Message;
  /** `number` counts the seat's commands from 0. */
  fitCommand(name: string, params: unknown, renderTick: number, number: number): Command;
  /** `send` is for the messages that the wire sends unasked, from now until `stop`. */
  readWelcome(message: Uint8Array, send: (message: Message) => void): void;
  /** Reads any later message, and returns undefined if it is no update. */
  readUpdate(message: Uint8Array): Update | undefined;
  /** The last message of a connection that the client ends, if there is one. */
  writeFarewell?(closing: Closing): Message | undefined;
  stop?(): void;
}

/** The event that says why a command was refused. Its `command` is the command's number, mod 256. */
export const REFUSED = "Refused";

export const CloseCode = {
  normal: 1000,
  textMessage: 1002,
  badMessage: 1007,
  silence: 4001,
  otherSchema: 4901,
} as const;

/** The server sent something that ends the connection. */
export class ProtocolError extends Error {
  readonly code: number;

  constructor(reason: string, code: number = CloseCode.badMessage) {
    super(reason);
    this.code = code;
  }
}
