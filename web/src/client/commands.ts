import type { Outcome } from "./api.ts";
import type { Sent } from "./line.ts";
import { type Command, type Message, REFUSED, type Update } from "./wire.ts";

/** The ack is a count mod 256, so one more would make "all" look like "none". */
const MAX_UNACKED = 255;
const MAX_WAITING = 4096;

type Settle = (outcome: Outcome) => void;

/** Sends commands in order, never too far ahead of the ack, and settles each one's promise. */
export class CommandQueue {
  readonly #transmit: (message: Message) => void;
  readonly #unacked: { readonly settle: Settle; outcome: Outcome }[] = [];
  readonly #waiting: { readonly message: Message; readonly settle: Settle }[] = [];
  /** The number of the oldest unacked command. */
  #oldest = 0;
  #afterClose: Outcome | undefined;

  constructor(transmit: (message: Message) => void) {
    this.#transmit = transmit;
  }

  get pending(): number {
    return this.#unacked.length + this.#waiting.length;
  }

  send(fitAs: (number: number) => Command): Sent {
    const { params, write } = fitAs(this.#oldest + this.pending);
    const message = write();
    let outcome: Outcome | undefined;
    const settled = new Promise<Outcome>((resolve) => {
      const settle: Settle = (known) => {
        outcome = known;
        resolve(known);
      };
      if (this.#afterClose) {
        settle(this.#afterClose);
      } else if (this.#waiting.length >= MAX_WAITING) {
        settle({ ok: false, reason: `${MAX_WAITING} commands are already waiting for the server. Send fewer.` });
      } else {
        this.#waiting.push({ message, settle });
        this.#transmitWaiting();
      }
    });
    return {
      params,
      settled,
      get outcome() {
        return outcome;
      },
    };
  }

  acknowledge({ ack, events }: Update): void {
    for (const { type, fields } of events) {
      const refused = type === REFUSED && this.#unacked[(Number(fields.command) - this.#oldest) & 0xff];
      if (refused) refused.outcome = { ok: false, reason: String(fields.reason) };
    }
    for (const { settle, outcome } of this.#unacked.splice(0, (ack - this.#oldest) & 0xff)) {
      settle(outcome);
      this.#oldest++;
    }
    this.#transmitWaiting();
  }

  close(reason: string): void {
    this.#afterClose = { ok: false, reason };
    for (const { settle } of this.#unacked.splice(0)) settle(this.#afterClose);
    for (const { settle } of this.#waiting.splice(0)) settle(this.#afterClose);
  }

  #transmitWaiting(): void {
    for (const { message, settle } of this.#waiting.splice(0, MAX_UNACKED - this.#unacked.length)) {
      this.#unacked.push({ settle, outcome: { ok: true } });
      this.#transmit(message);
    }
  }
}
