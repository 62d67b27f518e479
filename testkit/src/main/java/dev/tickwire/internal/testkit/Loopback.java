package dev.tickwire.internal.testkit;

import dev.tickwire.Identity;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.wire.CloseCode;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One link between a test client and the server. It takes no time, and can be cut. */
final class Loopback implements Link {
    private static final Duration ADMISSION_DEADLINE = Venue.USUAL_HELLO_DEADLINE;

    /** Sees each message as the client is given it. */
    interface Tap {
        /** The sight is the server's at the time of writing, and is null for a message that is no update. */
        void deliver(Link.Listener client, byte[] message, Insight.@Nullable Sight sight);
    }

    private final Timeline time;
    private final Profile profile;
    private final Link.Listener client;
    private final Tap tap;
    private final boolean awaitsThreads;
    private final End end;
    private boolean isDeaf;

    /** With {@code awaitsThreads}, virtual time stands still for an admission that has gone to another thread. */
    Loopback(VirtualServer server, Profile profile, Link.Listener client, Tap tap, boolean awaitsThreads) {
        this.time = server.time;
        this.profile = profile;
        this.client = client;
        this.tap = tap;
        this.awaitsThreads = awaitsThreads;
        end = new End(server);
    }

    void open(Link.Request request) {
        time.soon(() -> end.open(new Upgrade(request.query(), request.subprotocols(), profile.headers())));
        send(request.hello());
        time.after(ADMISSION_DEADLINE.toMillis(), () -> {
            if (end.isAdmitted()) return;
            end.close(
                    CloseCode.TRY_LATER,
                    "the game's admission had not decided within %d ms of connecting"
                            .formatted(ADMISSION_DEADLINE.toMillis()));
        });
    }

    @Override
    public void send(byte[] message) {
        time.soon(() -> end.receive(message));
    }

    @Override
    public void close(int code) {
        isDeaf = true;
        time.soon(() -> end.end(Parting.byClose(code == CloseCode.SILENT ? code : CloseCode.NORMAL)));
    }

    /** Ends it for both sides at once. */
    void cut(Parting parting) {
        isDeaf = true;
        end.end(parting);
        client.end(CloseCode.LINK_LOST, "the test cut the link");
    }

    private static void awaitQuietly(CompletableFuture<?> decision) {
        try {
            decision.get(ADMISSION_DEADLINE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // The session hears of the one from the decision itself, and of the other from its deadline.
        }
    }

    private final class End extends ServerEnd {
        End(VirtualServer server) {
            super(server);
        }

        @Override
        public InetAddress address() {
            return profile.address();
        }

        @Override
        public CompletionStage<Identity> identify(Supplier<CompletionStage<Identity>> admission) {
            Identity given = profile.identity();
            CompletionStage<Identity> decision =
                    given == null ? admission.get() : CompletableFuture.completedFuture(given);
            if (awaitsThreads) awaitQuietly(decision.toCompletableFuture());
            if (profile.admissionTime().isZero()) return decision;
            CompletableFuture<Boolean> due = new CompletableFuture<>();
            time.atNanos(time.nanos() + profile.admissionTime().toNanos(), () -> due.complete(true));
            return due.thenCompose(passed -> decision);
        }

        @Override
        protected void carry(byte[] message) {
            carry(message, null);
        }

        @Override
        void carryFromInstance(byte[] message) {
            Insight insight = insight();
            carry(message, insight == null ? null : insight.sight());
        }

        private void carry(byte[] message, Insight.@Nullable Sight sight) {
            time.soon(() -> {
                if (!isDeaf) tap.deliver(client, message, sight);
            });
        }

        @Override
        protected void carryClose(int code, String reason) {
            time.soon(() -> client.end(code, reason));
        }
    }
}
