package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Subscription;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The listeners for one thing, such as the appearance of a bullet. */
final class Topic<T> {
    private final String name;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    final class Listener implements Subscription {
        private final Consumer<? super T> consumer;
        private volatile boolean active = true;

        private Listener(Consumer<? super T> consumer) {
            this.consumer = requireNonNull(consumer, "listener");
        }

        Runnable callWith(T value) {
            return () -> {
                if (active) CallQueue.guard(() -> consumer.accept(value), name);
            };
        }

        @Override
        public void unsubscribe() {
            active = false;
            listeners.remove(this);
        }
    }

    Topic(String name) {
        this.name = name;
    }

    Listener add(Consumer<? super T> consumer) {
        Listener listener = new Listener(consumer);
        listeners.add(listener);
        return listener;
    }

    /** Picks the listeners now, so one that is added later, and is told of what is there, is not told twice. */
    void collect(T value, List<Runnable> calls) {
        for (Listener listener : listeners) calls.add(listener.callWith(value));
    }
}
