package dev.tickwire.bench;

import dev.tickwire.bench.scene.Flight;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one client sends, and the count of what it is sent. It has no socket. */
final class Bot {
    static final int COMMANDS_PER_SECOND = 5;

    private final String name;
    private final Dialect.Voice voice;
    private final Meter meter;
    private final RandomGenerator random;
    private final @Nullable Witness witness;
    private double turn;
    private int repeatsLeft;
    private boolean welcomed;
    private long lastUpdateNanos = -1;

    Bot(int number, Dialect.Voice voice, Meter meter, @Nullable Witness witness) {
        this.name = "bot%05d".formatted(number);
        this.voice = voice;
        this.meter = meter;
        this.witness = witness;
        this.random = new SplittableRandom(number);
    }

    byte[] hello() {
        return voice.hello(name);
    }

    byte[] nextCommand() {
        if (repeatsLeft == 0) {
            turn = Flight.drawTurn(random);
            repeatsLeft = random.nextInt(3, 11);
        }
        repeatsLeft--;
        return voice.steer(turn);
    }

    byte[] ping(long nowNanos) {
        return voice.ping(nowNanos);
    }

    /** Takes a message, which only a witness decodes. */
    void receive(ByteBuf message, long nowNanos) {
        if (!welcomed) {
            welcomed = true;
            return;
        }
        if (!voice.hear(message)) return;
        meter.count(message.readableBytes());
        if (lastUpdateNanos >= 0) meter.gap(nowNanos - lastUpdateNanos);
        lastUpdateNanos = nowNanos;
        if (witness != null) witness.read(ByteBufUtil.getBytes(message));
    }

    void closed(int code, String reason) {
        meter.fault("%s was closed with %d: %s".formatted(name, code, reason));
    }
}
