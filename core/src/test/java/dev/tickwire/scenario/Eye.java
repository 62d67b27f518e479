package dev.tickwire.scenario;

import dev.tickwire.Identity;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.packed.Revision;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One seat in a {@link Heist}, on either wire and across its connections. It gives every whole number as an int. */
final class Eye {
    enum Wire {
        PACKED,
        CATALOG,
        PACKED_1
    }

    final Heist.Agent agent;
    private final Rig<Heist> rig;
    private final String secret;
    private final List<List<byte[]>> streams = new ArrayList<>();
    private Revision revision;
    private Guest packed;
    private CatalogGuest catalog;

    /** Joins, which takes a tick. */
    Eye(Rig<Heist> rig, Wire wire, int team) {
        this(rig, team, eye -> {
            eye.revision = rig.revision = wire == Wire.PACKED_1 ? Revision.ONE : Revision.TWO;
            if (wire != Wire.CATALOG) eye.use(rig.enter("join.%s.C.0".formatted(eye.secret)));
            else eye.use(rig.enterByCatalog(new byte[16], false));
        });
    }

    private Eye(Rig<Heist> rig, int team, Consumer<Eye> join) {
        this.rig = rig;
        secret = "S" + rig.engine.tick();
        Consumer<Heist.Agent> usual = rig.game.whenJoined;
        rig.game.whenJoined = usual.andThen(joining -> joining.team = team);
        join.accept(this);
        rig.game.whenJoined = usual;
        agent = rig.game.newest;
    }

    /** Joins on the catalog wire with stats and the view's shape. It can't resume. */
    static Eye nosy(Rig<Heist> rig, int team) {
        Wishes all = new Wishes(false, true, true);
        return new Eye(
                rig,
                team,
                eye -> eye.use(rig.joinByCatalog("Nosy", Identity.anonymous().withDebug(), all)));
    }

    static Eye spectator(Rig<Heist> rig, int team) {
        return new Eye(rig, team, eye -> {
            eye.use(new CatalogGuest(rig.catalog));
            Entrant entrant = new Entrant(Map.of("name", "Fan"), Identity.anonymous(), Wishes.NONE, true, false);
            eye.catalog.connection = rig.engine.join(eye.catalog, rig.catalog, entrant);
            rig.step();
        });
    }

    private void use(Guest guest) {
        packed = guest;
        streams.add(guest.updates);
    }

    private void use(CatalogGuest guest) {
        catalog = guest;
        streams.add(guest.updates);
    }

    Wire wire() {
        if (packed == null) return Wire.CATALOG;
        return revision == Revision.ONE ? Wire.PACKED_1 : Wire.PACKED;
    }

    CatalogGuest catalog() {
        return catalog;
    }

    void drop() {
        (packed != null ? packed.connection : catalog.connection).end(Parting.LINK_LOST);
    }

    /** Comes back on a new connection, which takes a tick. */
    void resume() {
        if (packed != null) rig.revision = revision;
        if (packed != null) use(rig.enter("resume.%s.C.%d".formatted(secret, streams.size())));
        else use(rig.enterByCatalog(catalog.welcome.resumeToken(), false));
    }

    void setReady(boolean ready) {
        if (packed != null) packed.ready = ready;
        else catalog.ready = ready;
    }

    boolean isReady() {
        return packed != null ? packed.ready : catalog.ready;
    }

    void probe(int reference) {
        if (packed != null) packed.command("probe", Map.of("mine", reference));
        else catalog.command("probe", Map.of("mine", (long) reference));
    }

    void sweep() {
        if (packed != null) packed.command("sweep", Map.of("renderTick", 1_000_000, "renderPart", 0));
        else catalog.command("sweep", Map.of("renderTick", 1_000_000L, "renderPart", 0L));
    }

    /** Returns the held objects of a type by their tags, each with an {@code id} if it can be referred to. */
    Map<Integer, Map<String, Object>> sees(String type) {
        Stream<Map<String, Object>> held = packed != null
                ? packed.all(type).stream()
                : catalog.all(type).stream().map(entity -> {
                    Map<String, Object> values = new HashMap<>(entity.values());
                    values.put("id", entity.netId());
                    return values;
                });
        return held.map(Eye::plain).collect(Collectors.toMap(values -> (int) values.get("tag"), values -> values));
    }

    Set<Integer> tags(String type) {
        return sees(type).keySet();
    }

    List<Map<String, Object>> tips() {
        return (packed != null ? packed.heard("Tip") : catalog.heard("Tip"))
                .stream().map(Eye::plain).toList();
    }

    List<Object> tipNumbers() {
        return tips().stream().map(tip -> tip.get("number")).toList();
    }

    /** Returns every update that the seat has been sent. */
    List<ByteBuffer> stream() {
        sees("player");
        return streams.stream().flatMap(List::stream).map(ByteBuffer::wrap).toList();
    }

    private static Map<String, Object> plain(Map<String, Object> values) {
        Map<String, Object> plain = new HashMap<>(values);
        plain.replaceAll((name, value) -> value instanceof Long whole ? Integer.valueOf(whole.intValue()) : value);
        return plain;
    }
}
