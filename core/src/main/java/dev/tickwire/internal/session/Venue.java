package dev.tickwire.internal.session;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Limits;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.seating.Directory;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game as one server or test offers it, on both wires. Any thread may call it. */
public final class Venue {
    // A server's defaults, which the test kit keeps to.
    public static final Duration USUAL_HELLO_DEADLINE = Duration.ofSeconds(5);
    public static final int USUAL_INBOUND_BYTES_PER_SECOND = 32 * 1024;

    final GameModel model;
    final Facilities facilities;
    private final Map<Revision, PackedFormat> packed = new EnumMap<>(Revision.class);
    final CatalogFormat catalog;
    final Directory directory;
    final SeatBook seatBook;
    final int maxHelloBytes;
    final int maxCmdBytes;
    final int inboundBytesPerSecond;

    public Venue(GameModel model, Facilities facilities, int inboundBytesPerSecond) {
        this.model = model;
        this.facilities = facilities;
        this.inboundBytesPerSecond = inboundBytesPerSecond;
        for (Revision revision : Revision.values()) packed.put(revision, new PackedFormat(model, revision));
        catalog = new CatalogFormat(model);
        directory = new Directory(model, facilities);
        seatBook = new SeatBook(model, facilities.secrets(), facilities.neighbours());
        PackedMessages messages = packed(Revision.NEWEST).messages();
        maxHelloBytes = Limits.fitting(model.settings().limits().helloBytes(), (double) messages.largestHelloBytes());
        maxCmdBytes = Limits.fitting(model.settings().limits().messageBytes(), (double) messages.largestCmdBytes());
    }

    PackedFormat packed(Revision revision) {
        return requireNonNull(packed.get(revision));
    }

    /**
     * Takes on a connection.
     *
     * @throws ProtocolException to close it instead
     */
    public Session open(Caller caller, Peer peer) {
        Query query = Query.of(caller);
        if (query.creates() && model.settings().seating().invites() == null) {
            throw new ProtocolException(
                    CloseCode.REFUSED, "a client can create a room only if the game's builder calls invites()");
        }
        return peer.wire() == Wire.CATALOG
                ? new CatalogSession(this, caller, query, peer)
                : new PackedSession(this, caller, query, peer);
    }

    /** For the test kit. Returns null until one of this venue's sessions has been welcomed. */
    public @Nullable Insight insightInto(Session session) {
        return ((GameSession) session).insight();
    }

    public Directory directory() {
        return directory;
    }

    public byte[] catalogJson() {
        return catalog.json();
    }

    /** Tells whether it has no instance, and remembers nothing of any seat. */
    public boolean isEmpty() {
        return directory.isEmpty() && seatBook.size() == 0;
    }
}
