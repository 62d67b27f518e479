import type { Outcome } from "./api.ts";
import type { Message, Update } from "./wire.ts";

/** The ack is a count mod 256, so one more would make "all" look like "none". */
const MAX_UNACKED = 255;
const MAX_WAITING = 4096;

type Settle = (outcome: Outcome) => void;

/** Sends commands in order, never too far ahead of the ack, and settles each one's promise. */
export class CommandQueue {
  readonly #transmit: (message: Message) => void;
  readonly #unacked: Settle[] = [];
  readonly #waiting: { readonly message: Message; readonly settle: Settle }[] = [];
  /** The number, mod 256, of the oldest unacked command. */
  #oldest = 0;
  #afterClose: Outcome | undefined;

  constructor(transmit: (message: Message) => void) {
    this.#transmit = transmit;
  }

  send(message: Message): Promise<Outcome> {
    return new Promise((settle) => {
      if (this.#afterClose) {
        settle(this.#afterClose);
      } else if (this.#waiting.length >= MAX_WAITING) {
        settle({ ok: false, reason: `${MAX_WAITING} commands are already waiting for the server. Send fewer.` });
      } else {
        this.#waiting.push({ message, settle });
        this.#transmitWaiting();
      }
    });
  }

  acknowledge({ ack, events }: Update): void {
    const refusals = new Map<unknown, string>();
    for (const { type, fields } of events) if (type === "Refused") refusals.set(fields.command, String(fields.reason));
    for (const settle of this.#unacked.splice(0, (ack - this.#oldest) & 0xff)) {
      const reason = refusals.get(this.#oldest);
      settle(reason === undefined ? { ok: true } : { ok: false, reason });
      this.#oldest = (this.#oldest + 1) & 0xff;
    }
    this.#transmitWaiting();
  }

  close(reason: string): void {
    this.#afterClose = { ok: false, reason };
    for (const settle of this.#unacked.splice(0)) settle(this.#afterClose);
    for (const { settle } of this.#waiting.splice(0)) settle(this.#afterClose);
  }

  #transmitWaiting(): void {
    for (const { message, settle } of this.#waiting.splice(0, MAX_UNACKED - this.#unacked.length)) {
      this.#unacked.push(settle);
      this.#transmit(message);
    }
  }
}
