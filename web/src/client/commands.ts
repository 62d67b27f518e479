import type { Outcome } from "./api.ts";
import type { Sent } from "./line.ts";
import { type Command, type Message, REFUSED, type Update } from "./wire.ts";

/** The ack is a count mod 256, so one more would make "all" look like "none". */
export const MAX_UNACKED = 255;
const MAX_WAITING = 4096;

interface Pending {
  readonly command: Command;
  readonly settle: (outcome: Outcome) => void;
  /** Why the server has refused it, which it may say before the ack gets that far. */
  refusal?: string | undefined;
}

function refused(reason: string): Outcome {
  return { ok: false, status: "refused", reason };
}

/** Sends a seat's commands in order, never too far ahead of the ack, until each has been consumed once. */
export class CommandQueue {
  readonly #transmit: (message: Message) => void;
  readonly #pending: Pending[] = [];
  /** The number of the oldest pending command. */
  #oldest = 0;
  /** How many of the pending ones have been sent. */
  #unacked = 0;
  #paused = false;
  #afterClose: Outcome | undefined;

  constructor(transmit: (message: Message) => void) {
    this.#transmit = transmit;
  }

  get pending(): number {
    return this.#pending.length;
  }

  /** `fitAs` is given the command's number, and is called at once so that it may throw. */
  send(fitAs: (number: number) => Command): Sent {
    const command = fitAs(this.#oldest + this.pending);
    let outcome: Outcome | undefined;
    const settled = new Promise<Outcome>((resolve) => {
      const settle = (known: Outcome) => {
        outcome = known;
        resolve(known);
      };
      if (this.#afterClose) {
        settle(this.#afterClose);
      } else if (this.pending - this.#unacked >= MAX_WAITING) {
        settle(refused(`${MAX_WAITING} commands are already waiting for the server. Send fewer.`));
      } else {
        this.#pending.push({ command, settle });
      }
    });
    this.#transmitWaiting();
    return {
      params: command.params,
      settled,
      get outcome() {
        return outcome;
      },
    };
  }

  /** Sends nothing until the next update, whose ack says which commands got through before the link was lost. */
  pause(): void {
    this.#paused = true;
  }

  acknowledge({ ack, events, refusals = [] }: Update): void {
    const consumed = Math.min((ack - this.#oldest) & 0xff, this.#unacked);
    for (const { type, fields } of events) {
      if (type === REFUSED) this.#refuse((Number(fields.command) - this.#oldest) & 0xff, fields.reason);
    }
    for (const { ago, reason } of refusals) this.#refuse(consumed - 1 - ago, reason);
    for (const { settle, refusal } of this.#pending.splice(0, consumed)) {
      settle(refusal === undefined ? { ok: true, status: "applied" } : refused(refusal));
    }
    this.#oldest += consumed;
    this.#unacked = this.#paused ? 0 : this.#unacked - consumed;
    this.#paused = false;
    this.#transmitWaiting();
  }

  close(reason: string): void {
    this.#afterClose = { ok: false, status: "lost", reason };
    for (const { settle } of this.#pending.splice(0)) settle(this.#afterClose);
  }

  #refuse(index: number, reason: unknown): void {
    const pending = this.#pending[index];
    if (pending) pending.refusal = String(reason);
  }

  #transmitWaiting(): void {
    while (!this.#paused && this.#unacked < Math.min(this.pending, MAX_UNACKED)) {
      const pending = this.#pending[this.#unacked++] as Pending;
      // A command that is sent again is judged again.
      pending.refusal = undefined;
      this.#transmit(pending.command.write());
    }
  }
}
