package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message of the protocol. {@link MessageReader} reads them, and {@link TickWriter} writes a {@link Tick}. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public sealed interface Message permits Message.Control, Tick {
    String SUBPROTOCOL = "typhon.2";

    /** The capabilities, each of which lets the block of its name be sent. */
    int CAP_STATS = 1;

    int CAP_DEBUG = 2;

    /** Tickwire's own, and never granted: the HELLO's resume token is of the client's making, and may take a new seat. */
    int CAP_JOIN = 1 << 31;

    int RESUME_TOKEN_BYTES = 16;

    /** Any message but a TICK. */
    sealed interface Control extends Message {
        /**
         * Writes the message, its type first.
         *
         * @throws IllegalArgumentException if a value doesn't fit
         */
        void write(ByteWriter out);

        default byte[] toBytes() {
            ByteWriter out = new ByteWriter();
            write(out);
            return out.toBytes();
        }
    }

    /**
     * A client's first message.
     *
     * @param resumeToken all zeros for none
     * @param knownCatalogHash zero if the client holds no catalog
     */
    record Hello(
            int major,
            int minor,
            int caps,
            String kind,
            String token,
            byte[] resumeToken,
            long knownCatalogHash,
            byte[] payload)
            implements Control {
        static final int TYPE = 0x81;
        public static final int MAX_KIND_BYTES = 32;
        public static final int MAX_TOKEN_BYTES = 8192;

        public static final int MAX_PAYLOAD_BYTES = 256;
        public static final int MAX_BYTES = 16_384;

        /** Tells whether a WELCOME leaves out the catalog that has this hash. */
        public boolean knows(long catalogHash) {
            return knownCatalogHash != 0 && knownCatalogHash == catalogHash;
        }

        @Override
        public void write(ByteWriter out) {
            out.u8(TYPE);
            out.u16(major);
            out.u16(minor);
            out.u32(caps);
            out.str(kind, MAX_KIND_BYTES);
            out.str(token, MAX_TOKEN_BYTES);
            out.raw(Values.exactly(RESUME_TOKEN_BYTES, resumeToken));
            out.u64(knownCatalogHash);
            out.blob(payload, MAX_PAYLOAD_BYTES);
        }
    }

    /**
     * The answer to a HELLO that is admitted.
     *
     * @param catalogJson empty if the client {@linkplain Hello#knows knows} it
     */
    record Welcome(
            int minor,
            int capsGranted,
            long sessionId,
            byte[] resumeToken,
            long tick,
            long tickPeriodUs,
            long catalogHash,
            byte[] catalogJson)
            implements Control {
        public static final int TYPE = 0x01;
        public static final int MAX_BYTES = 1 << 20;

        /**
         * Checks that this answers a client's HELLO, and returns the catalog to play by.
         *
         * @param held the catalog whose hash the HELLO gave
         */
        public Catalog accept(Hello sent, @Nullable Catalog held) {
            if ((capsGranted & ~sent.caps()) != 0) {
                throw new ProtocolException(CloseCode.PROTOCOL, "WELCOME grants a capability that was not asked for");
            }
            if (catalogJson.length > 0) return CatalogReader.read(catalogJson);
            if (held == null || !sent.knows(catalogHash)) {
                throw new ProtocolException(CloseCode.PROTOCOL, "WELCOME leaves out a catalog that the client lacks");
            }
            return held;
        }

        @Override
        public void write(ByteWriter out) {
            out.u8(TYPE);
            out.u16(Catalog.MAJOR);
            out.u16(minor);
            out.u32(capsGranted);
            out.u32(sessionId);
            out.raw(Values.exactly(RESUME_TOKEN_BYTES, resumeToken));
            out.u32(tick);
            out.u32(tickPeriodUs);
            out.u64(catalogHash);
            out.blob(catalogJson, MAX_BYTES);
        }
    }

    /** One command, with its values as a {@link Section} holds them. */
    record Command(CommandType type, int seq, Map<String, Object> values) {}

    /**
     * At least one command.
     *
     * @param clientTick the newest tick that the client had applied
     */
    record Commands(long clientTick, List<Command> commands) implements Control {
        static final int TYPE = 0x83;

        @Override
        public void write(ByteWriter out) {
            assert !commands.isEmpty();
            out.u8(TYPE);
            out.u32(clientTick);
            out.varu(commands.size());
            for (Command command : commands) {
                out.varu(command.type().idx());
                out.u16(command.seq());
                command.type().section().write(out, command.values());
            }
        }
    }

    record Ping(long clientMs, long lastAppliedTick) implements Control {
        public static final int TYPE = 0x84;

        @Override
        public void write(ByteWriter out) {
            out.u8(TYPE);
            out.u32(clientMs);
            out.u32(lastAppliedTick);
        }
    }

    record Pong(long clientMs, long tick, long usIntoTick) implements Control {
        static final int TYPE = 0x03;

        @Override
        public void write(ByteWriter out) {
            out.u8(TYPE);
            out.u32(clientMs);
            out.u32(tick);
            out.u32(usIntoTick);
        }
    }

    /** A server's last message. A long reason is cut between code points. */
    record Kick(int code, String reason) implements Control {
        static final int TYPE = 0x04;

        @Override
        public void write(ByteWriter out) {
            out.u8(TYPE);
            out.u16(code);
            out.blob(Utf8.encode(reason, CloseCode.MAX_REASON_BYTES), CloseCode.MAX_REASON_BYTES);
        }
    }

    /** A client's last message. */
    record Bye(int code) implements Control {
        public static final int TYPE = 0x85;

        static boolean allows(int code) {
            return code == CloseCode.NORMAL || (code >= 4000 && code <= 4999);
        }

        @Override
        public void write(ByteWriter out) {
            assert allows(code);
            out.u8(TYPE);
            out.u16(code);
        }
    }
}
