import type { Unsubscribe } from "./api.ts";

/** What a listener waits for, as its error report names it. */
type Topic = "update" | "event" | "status" | `${"appear" | "gone" | "event"} ${string}`;

interface Subscription {
  readonly topic: Topic;
  readonly listener: (value: never) => void;
  active: boolean;
}

/** A page's listeners. Each may throw, subscribe or unsubscribe without harm to the others. */
export class Listeners {
  readonly #byTopic = new Map<Topic, Set<Subscription>>();
  readonly #queued: [Subscription, unknown][] = [];

  /** Whether the page has ever subscribed. */
  get used(): boolean {
    return this.#byTopic.size > 0;
  }

  /** Subscribes, and first queues each of `present` for this listener alone. */
  add(topic: Topic, listener: (value: never) => void, present: readonly unknown[] = []): Unsubscribe {
    const subscription = { topic, listener, active: true };
    const subscriptions = this.#byTopic.get(topic) ?? new Set();
    this.#byTopic.set(topic, subscriptions.add(subscription));
    for (const value of present) this.#queued.push([subscription, value]);
    return () => {
      subscription.active = false;
      subscriptions.delete(subscription);
    };
  }

  /** Picks the listeners now and calls them at `flush`, so one that subscribes in between is not told twice. */
  queue(topic: Topic, value: unknown): void {
    for (const subscription of this.#byTopic.get(topic) ?? []) this.#queued.push([subscription, value]);
  }

  flush(): void {
    // A listener that sends a command may queue more, by way of a guess that spawns.
    while (this.#queued.length > 0) {
      for (const [{ topic, listener, active }, value] of this.#queued.splice(0)) {
        if (active) tell(topic, listener, value);
      }
    }
  }
}

/** Calls a listener. Its error is logged, because throwing it again from a timer would end a Node process. */
export function tell(topic: Topic, listener: (value: never) => void, value: unknown): void {
  try {
    listener(value as never);
  } catch (error) {
    console.error(`Tickwire: a listener for "${topic}" threw`, error);
  }
}
