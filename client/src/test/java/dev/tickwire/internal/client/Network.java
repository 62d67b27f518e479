package dev.tickwire.internal.client;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Links whose far end is the test, and a clock that the test moves. */
final class Network implements Link.Opener, Timers {
    final List<Opened> links = new ArrayList<>();
    final List<Integer> closes = new ArrayList<>();
    long millis = 5000;

    private final Consumer<byte[]> onSend;
    private final List<Due> alarms = new ArrayList<>();

    record Opened(Link.Request request, Link.Listener listener) {}

    private static final class Due {
        long millis;
        Runnable task;
    }

    /** All but the hellos is passed on, whichever link it is sent to. */
    Network(Consumer<byte[]> onSend) {
        this.onSend = onSend;
    }

    Surroundings surroundings(Executor listenerExecutor) {
        return new Surroundings(this, this, new SplittableRandom(1), Runnable::run, listenerExecutor);
    }

    Link.Request request() {
        return links.get(links.size() - 1).request;
    }

    Link.Listener listener() {
        return links.get(links.size() - 1).listener;
    }

    boolean hasAlarms() {
        return !alarms.isEmpty();
    }

    void advance(long by) {
        long end = millis + by;
        while (hasAlarms() && alarms.get(0).millis <= end) ring();
        millis = end;
    }

    /** Ends the newest link, and returns how long the client waits before it opens the next. */
    long drop(int code, String reason) {
        listener().end(code, reason);
        return awaitLink();
    }

    long cut() {
        return drop(1006, "cut");
    }

    long awaitLink() {
        long start = millis;
        for (int count = links.size(); links.size() == count; ring()) {
            if (!hasAlarms()) throw new AssertionError("The client will never open another link.");
        }
        return millis - start;
    }

    @Override
    public Link open(Link.Request request, Link.Listener listener) {
        links.add(new Opened(request, listener));
        return new Link() {
            private boolean isClosed;

            @Override
            public void send(byte[] message) {
                if (isClosed) throw new AssertionError("A message was sent to a closed link.");
                onSend.accept(message);
            }

            @Override
            public void close(int code) {
                isClosed = true;
                closes.add(code);
            }
        };
    }

    @Override
    public long millis() {
        return millis;
    }

    @Override
    public Alarm after(long delay, Runnable task) {
        Due due = new Due();
        due.millis = millis + delay;
        due.task = task;
        alarms.add(due);
        alarms.sort(Comparator.comparingLong(each -> each.millis));
        return () -> alarms.remove(due);
    }

    private void ring() {
        Due due = alarms.remove(0);
        millis = Math.max(millis, due.millis);
        due.task.run();
    }
}
