package dev.tickwire.internal.session;

import java.util.List;

/** The request with which a client has opened its WebSocket. Any thread may read it. */
public interface Caller {
    /** For a connection that begins with no request. */
    Caller BARE = new Caller() {
        @Override
        public List<String> parameters(String name) {
            return List.of();
        }

        @Override
        public List<String> headers(String name) {
            return List.of();
        }

        @Override
        public List<String> subprotocols() {
            return List.of();
        }
    };

    /** Returns the decoded values of a key in the query. */
    List<String> parameters(String name);

    /** Returns a header's lines, by its name in any case. */
    List<String> headers(String name);

    /** Returns the subprotocols on offer, in the client's order. */
    List<String> subprotocols();
}
