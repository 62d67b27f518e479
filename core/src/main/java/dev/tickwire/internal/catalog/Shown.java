package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import org.jspecify.annotations.Nullable;

/**
 * One object as catalog sessions know it. Each session has its own of one that can hide, from when that enters its view, so
 * that neither the netId nor the course tells of the time before. The shared one then has the netId 0, and is never sent.
 */
final class Shown {
    static final int NET_ID_MASK = (1 << NetIds.BITS) - 1;

    final Replica replica;
    final ObjectType type;
    final int netId;

    /** Its archetype and then its netId, which is the order of a frame's records. */
    final int key;

    final @Nullable Course course;
    private final boolean moves;
    private long segmentSend;

    Shown(Replica replica, ObjectType type, Archetype archetype, int netId, long tick) {
        this.replica = replica;
        this.type = type;
        this.netId = netId;
        key = archetype.idx() << NetIds.BITS | netId;
        course = type.placement == null ? null : Course.of(type.placement, replica, tick);
        moves = type.placement != null && type.placement.position.moves();
    }

    static int netIdOf(int key) {
        return key & NET_ID_MASK;
    }

    static int archetypeOf(int key) {
        return key >>> NetIds.BITS;
    }

    void follow(long tick, long send) {
        if (moves && requireNonNull(course).follow(replica, tick)) segmentSend = send;
    }

    /** Tells whether it is in the counts that every session may be sent. */
    boolean isCounted() {
        return !replica.isUnseen() && !type.model.hides();
    }

    boolean isMoving() {
        return course != null && course.isMoving();
    }

    boolean hasSegmentSince(long send) {
        return segmentSend > send;
    }

    void writePosition(ByteWriter out) {
        if (course != null) course.write(out);
    }

    void writeEnter(Pen pen, Face face, long instanceId) {
        writePosition(pen.out);
        type.writeFields(pen, face, instanceId);
    }
}
