package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The life of one link: its token, its opening, its pings and its deadline. Once it is over it does nothing, so an old
 * socket that still looks alive can't disturb a newer one. The session's lock guards it.
 */
final class Attempt implements Link.Listener {
    private final Line line;
    private final Protocol protocol;
    private final Settings settings;
    private final Surroundings surroundings;
    private final Timers timers;

    private @Nullable Link link;
    private Timers.@Nullable Alarm alarm;
    private long alarmMillis = Long.MAX_VALUE;
    private long heardMillis;
    private boolean hasState;
    private boolean isOver;

    Attempt(Line line, Protocol protocol, Settings settings, Surroundings surroundings) {
        this.line = line;
        this.protocol = protocol;
        this.settings = settings;
        this.surroundings = surroundings;
        timers = surroundings.timers();
        heardMillis = timers.millis();
    }

    /** Asks for the token, which the deadline covers too, and then opens the link. Hold no lock. */
    void start(Address address) {
        act(this::watch);
        surroundings.executor().execute(() -> {
            String token = askForToken();
            if (token != null) act(() -> open(address, token));
        });
    }

    void send(byte[] message) {
        if (link != null && !isOver) link.send(message);
    }

    /** Closes the link, and returns it if there is one. {@code isOwn} says that the server has not ended it already. */
    @Nullable
    Link stop(int code, boolean isOwn) {
        if (link != null) {
            if (isOwn) protocol.sayGoodbye(code, link::send);
            // Answering the server's close with 1000 could give up a seat that it means to hold.
            link.close(isOwn ? code : CloseCode.SILENT);
        }
        isOver = true;
        if (alarm != null) alarm.cancel();
        return link;
    }

    @Override
    public int maxMessageBytes() {
        return protocol.maxMessageBytes();
    }

    @Override
    public void receive(byte[] message) {
        act(() -> {
            line.count(message.length);
            try {
                take(protocol.receive(message, timers.millis()));
            } catch (ProtocolException e) {
                line.fail(new Ending(e.code(), "a message from the server can't be decoded: " + e.reason()));
            }
        });
    }

    @Override
    public void end(int code, String reason) {
        act(() -> line.lose(new Ending(code, reason), false));
    }

    @Override
    public void refuse(int code, String reason) {
        act(() -> line.fail(new Ending(code, reason)));
    }

    /** Returns null if the supplier failed. A token often comes over the network, so that counts as a lost link. */
    private @Nullable String askForToken() {
        try {
            return requireNonNull(settings.token().get(), "the token supplier returned null");
        } catch (RuntimeException e) {
            CallQueue.LOG.log(System.Logger.Level.WARNING, "The token supplier failed", e);
            end(
                    CloseCode.LINK_LOST,
                    "the token supplier failed with " + e.getClass().getName());
            return null;
        }
    }

    private void open(Address address, String token) {
        try {
            Greeting.requireWithin(protocol.maxTokenBytes(), "token", token);
        } catch (IllegalStateException e) {
            line.leave(new Ending(CloseCode.TOO_BIG, String.valueOf(e.getMessage())));
            return;
        }
        link = surroundings.links().open(protocol.begin(address, settings.destination(), token), this);
    }

    private void take(Protocol.@Nullable News news) {
        hasState |= news instanceof Update;
        // Until there is state, the one deadline runs on. After that a pong counts only from a server of another make,
        // which names no instance: Tickwire's always has an update, and answers pings even when its game has hung.
        if (news instanceof Update || (hasState && protocol.instanceId() == 0)) heardMillis = timers.millis();
        if (news instanceof Ending kick) line.lose(kick, false);
        else line.tell((Update) news);
        if (!isOver) watch();
    }

    /** A server sends something each second even when nothing changes, so a long silence means a dead link. */
    private void watch() {
        long now = timers.millis();
        Duration patience = hasState ? settings.silence() : settings.timeout();
        long deadline = heardMillis + patience.toMillis();
        if (now >= deadline) {
            String reason = "no %s arrived within %d ms".formatted(hasState ? "update" : "state", patience.toMillis());
            line.lose(new Ending(CloseCode.SILENT, reason), true);
            return;
        }
        long due = link == null ? deadline : Math.min(deadline, protocol.keepAlive(now, link::send));
        // An alarm that is early only sets the next, so most messages cost no timer.
        if (due >= alarmMillis) return;
        if (alarm != null) alarm.cancel();
        alarmMillis = due;
        alarm = timers.after(
                due - now,
                () -> act(() -> {
                    alarmMillis = Long.MAX_VALUE;
                    watch();
                }));
    }

    private void act(Runnable action) {
        line.act(() -> {
            if (!isOver) action.run();
        });
    }
}
