// What the rest of the client needs from a wire format.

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
  /** The count of commands that the server has consumed, mod 256. */
  readonly ack: number;
  readonly gone: readonly Key[];
  readonly appear: readonly { readonly key: Key; readonly type: string; readonly fields: Fields }[];
  readonly changed: readonly { readonly key: Key; readonly fields: Fields }[];
  readonly events: readonly { readonly type: string; readonly fields: Fields }[];
}

/** One connection's format. Readers throw `ProtocolError`; writers throw for a value that the schema can't carry. */
export interface Wire {
  writeHello(join: unknown): Message;
  writeCommand(name: string, params: unknown): Message;
  /** Returns the instance's id. */
  readWelcome(message: Uint8Array): number;
  readUpdate(message: Uint8Array): Update;
}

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
