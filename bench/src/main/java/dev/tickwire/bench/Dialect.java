package dev.tickwire.bench;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Link;
import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that differs between the wires, for one scene's game. */
interface Dialect {
    @Nullable
    String subprotocol();

    /** Returns how many pings a bot sends in a second, which is none where the server does the pinging. */
    int pingHz();

    Voice newVoice();

    Sight newSight();

    /** Seats a bot with no server between, and returns where its later messages go. */
    Consumer<byte[]> join(Engine engine, Link link, byte[] hello);

    /** Writes one bot's messages. */
    interface Voice {
        byte[] hello(String name);

        byte[] steer(double turn);

        byte[] ping(long nowNanos);

        /** Glances at a message that follows the welcome, and tells whether it is an update. */
        boolean hear(ByteBuf message);
    }

    /** Decodes one witness's updates. */
    interface Sight {
        /** Throws a {@code ProtocolException} for an update that a correct server would not send. */
        void apply(byte[] update);

        /** Returns the players and drones as of the last update, with the bot's own player first. */
        List<Seen> held();

        /** Returns how far a coordinate may be from the server's own, when that is rounded to its declared step. */
        double slackInFlight();

        /** Returns the same for an object that has come to rest. */
        double slackAtRest();
    }
}
