package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Closing;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Status;
import dev.tickwire.client.Subscription;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's listeners, and the calls that wait for them. The session's lock guards all but {@link #flush}. */
final class Listeners {
    private final Topics<Fields> events = new Topics<>("event", "event");
    private final Topics<GameObject> appear = new Topics<>("appear", "object");
    private final Topics<GameObject> gone = new Topics<>("gone", "object");
    private final Topics<byte[]> bytes = new Topics<>("bytes", "bytes");
    private final Topic<GameView> update = new Topic<>("update");
    private final Topic<Status> status = new Topic<>("status");
    private final Topic<Closing> close = new Topic<>("close");
    private final CallQueue queue;
    private boolean knowsTypes;

    Listeners(Executor executor) {
        queue = new CallQueue(executor);
    }

    /** Learns the game's types, if they are known by now. From then on a listener for any other is an error. */
    void know(@Nullable Outline outline) {
        if (outline == null || knowsTypes) return;
        knowsTypes = true;
        List<String> objectTypes = new ArrayList<>(List.of(Schema.PLAYER));
        objectTypes.addAll(outline.entityTypes());
        appear.limitTo(objectTypes);
        gone.limitTo(objectTypes);
        events.limitTo(outline.eventTypes());
    }

    Subscription on(String type, Consumer<? super Fields> listener) {
        return events.of(type).add(listener);
    }

    Subscription onAppear(String type, Consumer<? super GameObject> listener, @Nullable FrozenView view) {
        return addAndTell(appear.of(type), listener, view == null ? List.of() : view.objectsOf(type));
    }

    Subscription onGone(String type, Consumer<? super GameObject> listener) {
        return gone.of(type).add(listener);
    }

    Subscription onBytes(int type, Consumer<? super byte[]> listener) {
        requireNonNull(listener, "listener");
        return bytes.of(Integer.toUnsignedString(type)).add(shared -> listener.accept(shared.clone()));
    }

    Subscription onUpdate(Consumer<? super GameView> listener) {
        return update.add(listener);
    }

    Subscription onStatus(Consumer<? super Status> listener) {
        return status.add(listener);
    }

    Subscription onClose(Consumer<? super Closing> listener, @Nullable Closing past) {
        return addAndTell(close, listener, past == null ? List.of() : List.of(past));
    }

    void tell(Update news) {
        List<Runnable> calls = new ArrayList<>();
        for (GameObject object : news.gone()) gone.collect(object.type(), object, calls);
        for (GameObject object : news.appeared()) appear.collect(object.type(), object, calls);
        for (GameObject event : news.events()) events.collect(event.type(), event, calls);
        for (Tick.Ext ext : news.bytes()) bytes.collect(Long.toString(ext.appTypeId()), ext.bytes(), calls);
        update.collect(news.view(), calls);
        enqueue(calls);
    }

    void tell(Status now) {
        tell(status, now);
    }

    void tell(Closing closing) {
        tell(close, closing);
    }

    /** Returns how many updates wait for their listeners. */
    int backlog() {
        return queue.size();
    }

    void flush() {
        queue.flush();
    }

    private <T> void tell(Topic<T> topic, T value) {
        List<Runnable> calls = new ArrayList<>();
        topic.collect(value, calls);
        enqueue(calls);
    }

    private <T> Subscription addAndTell(Topic<T> topic, Consumer<? super T> consumer, List<T> present) {
        Topic<T>.Listener listener = topic.add(consumer);
        enqueue(present.stream().map(listener::callWith).toList());
        return listener;
    }

    private void enqueue(List<Runnable> calls) {
        if (!calls.isEmpty()) queue.add(() -> calls.forEach(Runnable::run));
    }
}
