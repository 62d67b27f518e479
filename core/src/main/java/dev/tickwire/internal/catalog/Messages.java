package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Event;
import dev.tickwire.internal.replication.Parcel;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.Utf8;
import dev.tickwire.internal.wire.catalog.BuiltIns;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogBuilder;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes the blocks for what happens once: ACKS, EVENTS and EXT. */
final class Messages {
    private static final int MAX_REASON_BYTES = 200;

    /** As many as a client that waits for its acks can have. A flood's further refusals are only listed. */
    private static final int MAX_REASONS = Schema.MAX_COMMANDS_AHEAD;

    /** Enough for the header of a block or an event, and for an {@code EventsLost}. */
    private static final int OVERHEAD_BYTES = 32;

    /** The library's events that this wire has in another form, or has no need of. */
    private static final Set<String> NOT_LAID_OUT =
            Set.of(Schema.REFUSED, BuiltIns.EVENTS_LOST.name(), Schema.ROUND_TRIP);

    private static final Set<String> OF_SESSION = Set.of(Schema.SEAT_RESUMED, Schema.COMMAND_BACKLOG);

    private final Map<Integer, String> names = new HashMap<>();
    private final Map<String, Layout> layouts = new TreeMap<>();
    private final Map<String, Catalog.EventType> types = new HashMap<>();

    private final double maxBytes;

    Messages(GameModel game, Layouts carriers) {
        game.types().events().stream()
                .sorted(Comparator.comparingInt(EventModel::typeIndex))
                .forEach(event -> {
                    String name =
                            game.schema().entities().get(event.typeIndex()).name();
                    names.put(event.typeIndex(), name);
                    if (!NOT_LAID_OUT.contains(name)) layouts.put(name, carriers.ofMessage(event.mapping()));
                });
        // The event for a resume is left out: it comes first in a first frame, which has room to spare.
        maxBytes = layouts.entrySet().stream()
                .filter(named -> !named.getKey().equals(Schema.SEAT_RESUMED))
                .mapToDouble(named -> named.getValue().maxBytes())
                .max()
                .orElse(0);
    }

    void declare(CatalogBuilder catalog) {
        // A game may send any event in any way, so the scope can only be the widest.
        layouts.forEach((name, layout) -> catalog.event(
                name,
                OF_SESSION.contains(name) ? "session" : "broadcast",
                layout.section().fields()));
        catalog.event(
                Schema.REFUSED,
                "session",
                List.of(
                        new CatalogField("command", CatalogCodec.plain(CodecKind.U16)),
                        new CatalogField("reason", CatalogCodec.sized(CodecKind.STR, MAX_REASON_BYTES))));
    }

    /** Call this once, before any writing. */
    void learnIndices(Catalog catalog) {
        catalog.events().forEach(type -> types.put(type.name(), type));
    }

    double maxBytes() {
        return maxBytes;
    }

    /** Writes as much of an update's mail as the frame has room for, and counts the rest as lost. */
    void write(TickWriter blocks, Pen pen, Update update, int frameBytes) {
        long room = (long) frameBytes - OVERHEAD_BYTES;
        long lost = 0;
        int refusals = 0;
        for (Event event : update.events()) {
            Event.Refused refused = event.refused();
            if (refused != null)
                blocks.ack((int) refused.number() & 0xffff, refused.verdict().code());
            if (refused != null && refusals++ < MAX_REASONS) room -= MAX_REASON_BYTES + OVERHEAD_BYTES;
        }
        room -= pen.out.length();

        // The count of those that are lost goes first, so where any might be, all are measured before any is written.
        boolean mayOverflow =
                !update.parcels().isEmpty() || update.events().size() * (OVERHEAD_BYTES + maxBytes) > (double) room;
        int fitting = 0;
        for (Event event : update.events()) {
            Layout layout = layouts.get(nameOf(event));
            if (layout == null) {
                if (event.refused() == null) lost += event.words()[0];
                continue;
            }
            if (mayOverflow && room >= 0) room -= OVERHEAD_BYTES + sizeOf(layout, pen, event);
            if (room >= 0) fitting++;
            else lost++;
        }
        int fittingParcels = 0;
        for (Parcel parcel : update.parcels()) {
            room -= OVERHEAD_BYTES + parcel.bytes().length;
            if (room >= 0) fittingParcels++;
            else lost++;
        }

        if (lost > 0) {
            blocks.event(BuiltIns.EVENTS_LOST);
            pen.out.varu(Math.min(lost, Integer.MAX_VALUE));
        }
        writeEvents(blocks, pen, update.events(), fitting);
        for (Parcel parcel : update.parcels().subList(0, fittingParcels)) {
            blocks.ext(parcel.type());
            pen.out.raw(parcel.bytes());
        }
    }

    private void writeEvents(TickWriter blocks, Pen pen, Collection<Event> events, int fitting) {
        int written = 0;
        int reasons = 0;
        for (Event event : events) {
            String name = nameOf(event);
            Layout layout = layouts.get(name);
            Event.Refused refused = event.refused();
            if (refused != null && reasons++ < MAX_REASONS) {
                blocks.event(requireNonNull(types.get(name)));
                pen.out.u16((int) refused.number() & 0xffff);
                pen.out.blob(Utf8.encode(refused.verdict().reason(), MAX_REASON_BYTES), MAX_REASON_BYTES);
            } else if (layout != null && written++ < fitting) {
                blocks.event(requireNonNull(types.get(name)));
                layout.write(pen, event.words(), 0);
            }
        }
    }

    private static int sizeOf(Layout layout, Pen pen, Event event) {
        int start = pen.out.length();
        layout.write(pen, event.words(), 0);
        int size = pen.out.length() - start;
        pen.out.truncate(start);
        return size;
    }

    private String nameOf(Event event) {
        return requireNonNull(names.get(event.model().typeIndex()));
    }
}
