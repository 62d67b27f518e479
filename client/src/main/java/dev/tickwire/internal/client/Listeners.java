package dev.tickwire.internal.client;

import dev.tickwire.client.Closing;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Snapshot;
import dev.tickwire.client.Subscription;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's listeners, and the calls that wait for them. The session's lock guards all but {@link #flush}. */
final class Listeners {
    private final Map<String, Topic<Fields>> events = new LinkedHashMap<>();
    private final Map<String, Topic<GameObject>> appear = new LinkedHashMap<>();
    private final Map<String, Topic<GameObject>> gone = new LinkedHashMap<>();
    private final Topic<Snapshot> update = new Topic<>("update");
    private final Topic<Closing> close = new Topic<>("close");
    private final CallQueue queue;

    Listeners(Schema schema, Executor executor) {
        queue = new CallQueue(executor);
        addObjectType(Schema.PLAYER);
        for (Schema.EntityType type : schema.entities()) {
            if (type.event()) events.put(type.name(), new Topic<>("event " + type.name()));
            else addObjectType(type.name());
        }
    }

    Subscription on(String type, Consumer<? super Fields> listener) {
        return ofType(events, "event", type).add(listener);
    }

    Subscription onAppear(String type, Consumer<? super GameObject> listener, @Nullable View view) {
        return addAndTell(ofType(appear, "object", type), listener, view == null ? List.of() : view.objectsOf(type));
    }

    Subscription onGone(String type, Consumer<? super GameObject> listener) {
        return ofType(gone, "object", type).add(listener);
    }

    Subscription onUpdate(Consumer<? super Snapshot> listener) {
        return update.add(listener);
    }

    Subscription onClose(Consumer<? super Closing> listener, @Nullable Closing past) {
        return addAndTell(close, listener, past == null ? List.of() : List.of(past));
    }

    void tell(Mirror.Update news) {
        List<Runnable> calls = new ArrayList<>();
        for (GameObject object : news.gone())
            ofType(gone, "object", object.type()).collect(object, calls);
        for (GameObject object : news.appeared())
            ofType(appear, "object", object.type()).collect(object, calls);
        for (GameObject event : news.events())
            ofType(events, "event", event.type()).collect(event, calls);
        update.collect(news.view(), calls);
        enqueue(calls);
    }

    void tell(Closing closing) {
        List<Runnable> calls = new ArrayList<>();
        close.collect(closing, calls);
        enqueue(calls);
    }

    /** Returns how many updates wait for their listeners. */
    int backlog() {
        return queue.size();
    }

    void flush() {
        queue.flush();
    }

    private void addObjectType(String type) {
        appear.put(type, new Topic<>("appear " + type));
        gone.put(type, new Topic<>("gone " + type));
    }

    private <T> Subscription addAndTell(Topic<T> topic, Consumer<? super T> consumer, List<T> present) {
        Topic<T>.Listener listener = topic.add(consumer);
        enqueue(present.stream().map(listener::callWith).toList());
        return listener;
    }

    private void enqueue(List<Runnable> calls) {
        if (!calls.isEmpty()) queue.add(() -> calls.forEach(Runnable::run));
    }

    private static <T> Topic<T> ofType(Map<String, Topic<T>> topics, String kind, String type) {
        Topic<T> topic = topics.get(type);
        if (topic != null) return topic;
        throw new IllegalArgumentException(
                "This game has no %s type %s. Its %s types are %s.".formatted(kind, type, kind, topics.keySet()));
    }
}
