package dev.tickwire.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Closing;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One bot, from its join to its end: the real client, which sends numbered commands and now and then misbehaves. */
final class Guest {
    private static final int LONGEST_STALL_MS = 25_000;

    /** Longer than any stall, so that it is the server's deadlines that end one. */
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private static final int STARVED_MS = 30_000;

    /** A server's ticks may run this far ahead of the clock, as they catch up. */
    private static final int SLACK_MS = 500;

    private static final Set<Integer> FAIR_CODES = Set.of(
            CloseCode.NORMAL,
            CloseCode.LINK_LOST,
            CloseCode.TRY_LATER,
            CloseCode.SILENT,
            CloseCode.HELLO_LATE,
            CloseCode.SEAT_GONE);

    final Way way;

    private final int name;
    private final Site site;
    private final Plan plan;
    private final Tally tally;
    private final RandomGenerator random;
    private final Session client;
    private final Inspector inspector;
    private List<byte[]> firstWrites = List.of();
    private @Nullable Uplink link;
    private int stepsSent;
    private int stepsAnswered;
    private boolean hasPlayed;

    /** When it sent the newest command that has been answered, at which time its seat was not yet held. */
    private long presentMillis;

    private long fedMillis;
    private long stallEndMillis = Long.MAX_VALUE;

    Guest(int name, Way way, Protocol protocol, Site site, Plan plan, Tally tally, RandomGenerator random) {
        this.name = name;
        this.way = way;
        this.site = site;
        this.plan = plan;
        this.tally = tally;
        this.random = random;
        boolean isLaden = random.nextInt(25) == 0;
        inspector = new Inspector(name, isLaden);
        boolean wantsRoom = way != Way.TCP && random.nextInt(8) == 0;
        Destination place = wantsRoom ? Destination.ANYWHERE.inRoom("room" + name / 32) : Destination.ANYWHERE;
        client = new Session(
                protocol,
                new Settings(Address.parse(site.url(way)), place, () -> "", true, Settings.DEFAULT_TIMEOUT, SILENCE),
                Surroundings.inline(this::open, site, random));
        client.on("Beat", inspector::noteBeat);
        client.on("Whisper", inspector::noteWhisper);
        client.onUpdate(now -> judge(() -> inspect(now)));
        client.onStatus(this::note);
        client.onClose(closing -> judge(() -> inspect(closing)));
        presentMillis = site.millis();
        var unused = client.connectAsync(Map.of("name", name, "laden", isLaden));
    }

    boolean isOver() {
        return client.status().isFinal();
    }

    /** Returns how its first link began, as the server got it. */
    List<byte[]> firstWrites() {
        return firstWrites;
    }

    void takeTurn() {
        if (!hasPlayed || isOver()) return;
        sendStep();
        Uplink current = requireNonNull(link);
        if (stallEndMillis != Long.MAX_VALUE) {
            fedMillis = site.millis();
            if (fedMillis < stallEndMillis) return;
            stallEndMillis = Long.MAX_VALUE;
            current.recover();
        } else if (client.status() == Status.CONNECTED) {
            judge(() -> Inspector.require(
                    site.millis() - fedMillis < STARVED_MS, "it has had no update for %d ms", STARVED_MS));
            if (random.nextInt(plan.turnsPerMischief()) == 0) misbehave(current);
        }
    }

    void leave() {
        client.close();
    }

    private void misbehave(Uplink current) {
        int choice = random.nextInt(20);
        if (choice < 7) {
            tally.count("cuts");
            current.cut(random.nextBoolean());
        } else if (choice < 13) {
            tally.count("stalls");
            current.stall(random.nextBoolean());
            stallEndMillis = site.millis() + random.nextInt(choice < 11 ? plan.shortStallMillis() : LONGEST_STALL_MS);
        } else {
            // One that is cut off first can't say that it leaves, so its seat has to expire.
            if (choice < 15) current.cut(true);
            leave();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback throws nothing.
    private void sendStep() {
        int number = ++stepsSent;
        long sentMillis = site.millis();
        client.send("step", Map.of("number", number)).thenAccept(outcome -> {
            if (outcome.status() == Outcome.Status.LOST) return;
            presentMillis = sentMillis;
            judge(() -> inspect(number, outcome));
        });
    }

    private Link open(Link.Request request, Link.Listener listener) {
        Uplink next = new Uplink(site, way, request, listener, code -> {
            boolean isStalled = stallEndMillis != Long.MAX_VALUE;
            tally.count(
                    code == CloseCode.LINK_LOST && isStalled
                            ? "stalls ended by the server"
                            : "links ended with " + code);
            judge(() -> Inspector.require(FAIR_CODES.contains(code), "the server closed it with %d", code));
        });
        if (link == null) firstWrites = next.firstWrites;
        link = next;
        stallEndMillis = Long.MAX_VALUE;
        return next;
    }

    private void note(Status status) {
        if (status == Status.RECONNECTING) inspector.noteDrop();
        if (status != Status.CONNECTED) return;
        tally.count(hasPlayed ? "resumes" : "joins", way);
        hasPlayed = true;
    }

    private void inspect(GameView now) {
        fedMillis = site.millis();
        inspector.check(now, stepsSent);
        if (way.isCatalog()) Inspector.expect("anomalies", 0L, now.extras().anomalies());
        tally.count("frames", way);
    }

    private void inspect(int number, Outcome outcome) {
        Inspector.expect("the command answered", ++stepsAnswered, number);
        Inspector.expect(
                "the refusal of command " + number, Laws.isRefused(number) ? "not " + number : "", outcome.reason());
        Inspector.require(
                client.latest().me().getInt("lastStep") >= number, "command %d was answered and not run", number);
        tally.count("commands");
    }

    private void inspect(Closing closing) {
        Inspector.require(FAIR_CODES.contains(closing.code()), "it ended with %s", closing);
        if (client.status() != Status.SEAT_LOST || !hasPlayed) return;
        GameView last = client.latest();
        long ticksLeft =
                (long) last.instance().getInt("lastClock") - last.instance().getInt("clock");
        long safeMillis = Math.min(plan.grace().toMillis(), ticksLeft * 1000 / Orbit.TICK_RATE) - SLACK_MS;
        long awayMillis = site.millis() - presentMillis;
        Inspector.require(awayMillis >= safeMillis, "it lost its seat after only %d ms away", awayMillis);
    }

    private void judge(Runnable check) {
        try {
            check.run();
        } catch (RuntimeException breach) {
            tally.fault("wrong state at bot %d on %s: %s".formatted(name, way, breach.getMessage()));
        }
    }
}
