package dev.tickwire.internal.client;

import dev.tickwire.client.Status;
import dev.tickwire.internal.wire.CloseCode;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One seat's connection, across any number of links. The session's lock guards all but {@link #dial}. */
final class Line {
    /** The session, as its line sees it. */
    interface Owner {
        /** Runs an action under the lock, and then whatever calls to the user's code that has caused. */
        void act(Runnable action);

        /** Takes what a message told. Null stands for one that told the user nothing. */
        void apply(@Nullable Update update);

        /** The link is gone, and another is to follow. */
        void noteDrop();

        void noteEnd(Ending ending, Status status);
    }

    private final Owner owner;
    private final Protocol protocol;
    private final Settings settings;
    private final Surroundings surroundings;
    private final Backoff backoff;

    /** Where the present attempt goes, or between attempts the next. */
    private volatile Address address;

    /** The last node to have given a welcome, or until then the address in the settings. */
    private Address seatsNode;

    private volatile @Nullable Attempt attempt;
    private volatile @Nullable Link lastLink;
    private Timers.@Nullable Alarm retry;
    private boolean isOver;
    private long bytesReceived;

    Line(Owner owner, Protocol protocol, Settings settings, Surroundings surroundings) {
        this.owner = owner;
        this.protocol = protocol;
        this.settings = settings;
        this.surroundings = surroundings;
        backoff = new Backoff(surroundings.random());
        address = settings.address();
        seatsNode = address;
    }

    /** Makes the next attempt. Hold no lock. */
    void dial() {
        Attempt next = new Attempt(this, protocol, settings, surroundings);
        act(() -> {
            if (!isOver) attempt = next;
        });
        if (attempt == next) next.start(address);
    }

    void act(Runnable action) {
        owner.act(action);
    }

    void send(byte[] message) {
        if (attempt != null) attempt.send(message);
    }

    void count(int bytes) {
        bytesReceived += bytes;
    }

    long bytesReceived() {
        return bytesReceived;
    }

    void tell(@Nullable Update update) {
        seatsNode = address;
        if (update != null) backoff.reset();
        owner.apply(update);
    }

    /** Ends the link, and the line too unless the code allows another try. */
    void lose(Ending ending, boolean isOwn) {
        hangUp(ending.code(), isOwn);
        OptionalLong wait = millisBeforeRetry(ending);
        if (wait.isEmpty()) {
            finish(ending, statusAfter(ending.code(), Status.CLOSED));
            return;
        }
        CallQueue.LOG.log(
                System.Logger.Level.DEBUG,
                () -> "A link ended (%s). The next try is to %s, in %d ms.".formatted(ending, this, wait.getAsLong()));
        retry = surroundings.timers().after(wait.getAsLong(), this::dial);
        owner.noteDrop();
    }

    /** Ends the line because of what the server sent. Another link would only bring the same. */
    void fail(Ending ending) {
        CallQueue.LOG.log(System.Logger.Level.ERROR, "The connection to %s failed (%s)".formatted(this, ending));
        hangUp(ending.code(), true);
        finish(ending, statusAfter(ending.code(), Status.FAILED));
    }

    /** Ends the line from this side. It does nothing a second time. */
    void leave(Ending ending) {
        hangUp(ending.code(), true);
        finish(ending, Status.CLOSED);
    }

    /** Hold no lock. */
    void awaitClose() {
        Link link = lastLink;
        if (link != null) link.awaitClose();
    }

    @Override
    public String toString() {
        return address + settings.destination().query();
    }

    private OptionalLong millisBeforeRetry(Ending ending) {
        if (!protocol.canTryAgain()) return OptionalLong.empty();
        if (ending.code() == CloseCode.MOVED) {
            Optional<Address> node = address.onNode(ending.reason());
            if (node.isEmpty() || !backoff.hop()) return OptionalLong.empty();
            address = node.get();
            return OptionalLong.of(0);
        }
        if (!settings.reconnect()) return OptionalLong.empty();
        OptionalLong wait =
                backoff.millisAfter(ending.code(), surroundings.timers().millis());
        // The seat's node may be the one that is down, and then only the server that named it can say so.
        if (wait.isPresent()) address = backoff.retries() % 2 == 1 ? seatsNode : settings.address();
        return wait;
    }

    private void hangUp(int code, boolean isOwn) {
        Attempt last = attempt;
        attempt = null;
        if (last == null) return;
        Link link = last.stop(code, isOwn);
        // Only a close that gives the seat up is worth waiting for.
        if (isOwn && code != CloseCode.SILENT) lastLink = link;
    }

    private void finish(Ending ending, Status status) {
        if (isOver) return;
        isOver = true;
        if (retry != null) retry.cancel();
        owner.noteEnd(ending, status);
    }

    private static Status statusAfter(int code, Status otherwise) {
        return switch (code) {
            case CloseCode.OUT_OF_DATE -> Status.OUT_OF_DATE;
            case CloseCode.REPLACED -> Status.REPLACED;
            case CloseCode.SEAT_GONE -> Status.SEAT_LOST;
            default -> otherwise;
        };
    }
}
