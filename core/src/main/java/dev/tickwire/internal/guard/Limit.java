package dev.tickwire.internal.guard;

/** Each limit that is counted when it is reached. */
public enum Limit {
    // A server or a whole address has run out of these, which its operator needs to hear of.
    CONNECTIONS("maxConnections", true),
    LOAD("maxLoad", true),
    INSTANCES("maxInstances", true),
    OBJECTS("maxObjects", true),
    UNSEATED("maxUnseatedPerAddress", true),
    REQUESTS("requestsPerSecond", true),
    HELD_SEATS("maxHeldSeatsPerAddress", true),
    ROOMS("maxRoomsPerAddress", true),
    UNKNOWN_ROOMS("unknownRoomsPerMinute", true),

    // These are a single client's doing, or part of a normal day.
    ORIGIN("allowOrigin", false),
    HELLO_DEADLINE("helloDeadline", false),
    SILENCE("silenceDeadline", false),
    STALL("stallDeadline", false),
    GRACE("grace", false),
    HELLO_BYTES("maxHelloBytes", false),
    MESSAGE_BYTES("maxMessageBytes", false),
    INBOUND_BYTES("inboundBytesPerSecond", false),
    PINGS("pingsPerSecond", false),
    COMMAND_RATE("commandsPerSecond", false),
    APPEARING_BYTES("maxAppearingBytes", false),
    WAITING_EVENTS("maxWaitingEvents", false),

    // These have no setting.
    COMMANDS_AHEAD("commandsAhead", false),
    RETURNS("returns", false);

    /** The name of the builder's method that sets it, and its tag in the metric. */
    public final String setting;

    public final boolean isLogged;

    Limit(String setting, boolean isLogged) {
        this.setting = setting;
        this.isLogged = isLogged;
    }
}
