package dev.tickwire.bench.cluster;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** What a bot asks for. */
enum JoinKind {
    ANY("any seat"),
    ROOM("a room"),
    NEW_ROOM("a new room");

    final String label;

    JoinKind(String label) {
        this.label = label;
    }

    String query(int instances) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return switch (this) {
            case ANY -> "";
            case ROOM -> "?room=" + Lounge.roomName(random.nextInt(Lounge.roomsAmong(instances)));
            case NEW_ROOM -> "?room=" + new UUID(random.nextLong(), random.nextLong());
        };
    }

    /** Tells whether that many joins did what they are named for, if they made that many instances. */
    boolean accountsFor(long made, long joins) {
        return switch (this) {
            case ANY -> made <= joins;
            case ROOM -> made == 0;
            case NEW_ROOM -> made == joins;
        };
    }
}
