package dev.tickwire.internal.engine;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What a client shows to keep a seat through a drop. Each hides its contents from {@code toString}, and so from logs. */
public sealed interface Ticket {
    Ticket NONE = new None();

    /** Returns what a seat is filed under, if anything. A secret and a token are never of one length. */
    @Nullable
    String key();

    /** Tells whether it takes a new seat if it is for none yet. */
    boolean mayJoin();

    /** For a seat that lasts as long as its socket. */
    record None() implements Ticket {
        @Override
        public @Nullable String key() {
            return null;
        }

        @Override
        public boolean mayJoin() {
            return true;
        }
    }

    enum Purpose {
        JOIN,
        RESUME,
        CLAIM
    }

    /**
     * A secret of the client's making.
     *
     * @param client names one client object among those that have known the secret
     * @param attempt counts that object's connections
     */
    record Secret(Purpose purpose, String secret, String client, long attempt) implements Ticket {
        @Override
        public String key() {
            return secret;
        }

        @Override
        public boolean mayJoin() {
            return purpose == Purpose.JOIN;
        }

        @Override
        public String toString() {
            return "a secret to " + purpose;
        }
    }

    /**
     * A token that the server replaces at each welcome.
     *
     * @param token all zeros for none yet
     * @param isOwn whether the client made it up for its join, so that it may be unknown
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Token(byte[] token, boolean isOwn) implements Ticket {
        @Override
        public @Nullable String key() {
            return Arrays.equals(token, new byte[token.length])
                    ? null
                    : HexFormat.of().formatHex(token);
        }

        @Override
        public boolean mayJoin() {
            return isOwn || key() == null;
        }
    }
}
