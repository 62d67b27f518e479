package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Runs an instance's sends: it samples each object once, has each change encoded once, and updates each viewer. */
public final class Replicator {
    private final ObjectTable table;
    private final Mapping.Ids ids;
    private final Interest interest;
    private final Outbox outbox;
    private final Map<Format, Format.Cache> caches = new HashMap<>();
    private final List<Viewer> viewers = new ArrayList<>();
    private final IdentityHashMap<Object, Viewer> byPlayer = new IdentityHashMap<>();
    private final Update update = new Update();

    public Replicator(GameModel game, ObjectTable table, Mapping.Ids ids, Mapping.Ids eventIds) {
        this.table = table;
        this.ids = ids;
        this.interest = new Interest(table, game.settings().viewRadius());
        this.outbox = new Outbox(game.types(), eventIds);
    }

    public Outbox outbox() {
        return outbox;
    }

    /** Welcomes a client, whose clock starts on this tick. */
    public Viewer add(Replica own, FrameSink sink, Format format, long instanceId, long tick, long firstEvent) {
        Format.Encoder encoder =
                caches.computeIfAbsent(format, each -> each.newCache(table)).newEncoder(sink, tick);
        encoder.welcome(instanceId);
        Viewer viewer = new Viewer(own, sink, encoder, firstEvent, tick);
        viewers.add(viewer);
        byPlayer.put(own.source(), viewer);
        return viewer;
    }

    public void remove(Viewer viewer) {
        viewers.remove(viewer);
        byPlayer.remove(viewer.own.source());
    }

    /**
     * Updates the viewers that have room.
     *
     * @param isLast updates the others too, since they will have no later chance
     */
    public void send(long tick, long nextSendTick, boolean isLast) {
        table.sample(ids);
        interest.refresh();
        for (Format.Cache cache : caches.values()) cache.refresh();
        outbox.route(viewers, byPlayer, table);
        update.tick = tick;
        update.nextSendTick = nextSendTick;
        for (Viewer viewer : viewers) {
            if (isLast || viewer.sink.isReady()) bringUpToDate(viewer);
        }
    }

    /** Gives a viewer that is about to be removed its events and its ack, but no state: the tick is only half done. */
    public void sendLastWords(Viewer viewer, long tick) {
        if (viewer.lastSend == 0) return;
        outbox.routeTo(viewer);
        update.tick = tick;
        update.nextSendTick = tick;
        update.gone.clear();
        update.keptCount = viewer.held.size();
        encode(viewer, false);
    }

    private void bringUpToDate(Viewer viewer) {
        interest.review(viewer, update);
        encode(viewer, true);
        viewer.lastSend = table.send();
        viewer.lastReadyTick = update.tick;
    }

    private void encode(Viewer viewer, boolean hasChanges) {
        outbox.reportLosses(viewer);
        update.hasChanges = hasChanges;
        update.held = viewer.held;
        update.events = viewer.waitingEvents;
        update.sinceSend = viewer.lastSend;
        update.ack = viewer.acknowledge();
        viewer.encoder.encode(update);
        viewer.waitingEvents.clear();
    }
}
