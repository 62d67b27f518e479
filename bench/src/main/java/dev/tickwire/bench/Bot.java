package dev.tickwire.bench;

import dev.tickwire.bench.scene.Flight;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one client sends, and the count of what it is sent. It has no socket. */
final class Bot {
    static final int COMMANDS_PER_SECOND = 5;

    private final String name;
    private final PackedMessages messages;
    private final Meter meter;
    private final RandomGenerator random;
    private final @Nullable Witness witness;
    private byte[] steer = {};
    private int repeatsLeft;
    private boolean welcomed;
    private long lastUpdateNanos = -1;

    Bot(int number, PackedMessages messages, Meter meter, @Nullable Witness witness) {
        this.name = "bot%05d".formatted(number);
        this.messages = messages;
        this.meter = meter;
        this.witness = witness;
        this.random = new SplittableRandom(number);
    }

    byte[] hello() {
        return messages.hello(Map.of("name", name));
    }

    byte[] nextCommand() {
        if (repeatsLeft == 0) {
            steer = messages.cmd("steer", Map.of("turn", Flight.drawTurn(random)));
            repeatsLeft = random.nextInt(3, 11);
        }
        repeatsLeft--;
        return steer;
    }

    /** Takes a message, whose bytes only a witness asks for. */
    void receive(int length, Supplier<byte[]> bytes, long nowNanos) {
        if (!welcomed) {
            welcomed = true;
            return;
        }
        meter.count(length);
        if (lastUpdateNanos >= 0) meter.gap(nowNanos - lastUpdateNanos);
        lastUpdateNanos = nowNanos;
        if (witness != null) witness.read(bytes.get());
    }

    void closed(int code, String reason) {
        meter.fault("%s was closed with %d: %s".formatted(name, code, reason));
    }
}
