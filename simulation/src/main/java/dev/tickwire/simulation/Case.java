package dev.tickwire.simulation;

/** What a client can go through. Each is counted for each format, to show that a run has put it to the test. */
enum Case {
    FRAME_CHECKED,
    SILENCE_CHECKED,
    OBJECT_CHECKED,
    EVENT_CHECKED,
    COMMAND_APPLIED,
    COMMAND_REFUSED,
    ACK_WRAPPED,
    COMMAND_NAMED_THE_LOST,
    SEND_SKIPPED,
    SEND_RESTED,
    FRAME_AFTER_SKIP,
    LAST_FRAME,
    LAST_WORDS,
    KEPT_PAST_THE_RADIUS,
    LEFT_THE_VIEW,
    HID,
    DIED_IN_VIEW,
    TRUST_WON,
    TRUST_LOST,
    FORMULA_CHECKED,
    REFERENCE_CHECKED,
    CHANGE_HELD_BACK,
    APPEARANCE_HELD_BACK,
    EVENT_WITHHELD,
    SPECTATED,
    RESUMED,
    RESUMED_OVER_LIVE_SOCKET,
    RELOADED,
    CUT_IN_HANDSHAKE,
    TOO_SLOW,
    SEAT_LOST,
    CONVERGED,
    REGION_CHECKED,
    ID_REUSED;

    /** Only the catalog wire has regions, and only its ids come round again within a game's life. */
    boolean befalls(Dialect dialect) {
        return dialect == Dialect.CATALOG || (this != REGION_CHECKED && this != ID_REUSED);
    }
}
