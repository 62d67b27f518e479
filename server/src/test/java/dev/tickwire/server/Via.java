package dev.tickwire.server;

/** The transports of the catalog wire. */
enum Via {
    WEBSOCKET,
    TCP
}
