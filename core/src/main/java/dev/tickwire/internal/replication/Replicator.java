package dev.tickwire.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.model.CommandModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Reach;
import dev.tickwire.internal.model.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs an instance's sends: it samples each object once, has each change encoded once, and updates each viewer. */
public final class Replicator {
    private final ObjectTable table;
    private final Mapping.Ids ids;
    private final Interest interest;
    private final Outbox outbox;
    private final Map<Format, Format.Cache> caches = new HashMap<>();
    private final List<Viewer> viewers = new ArrayList<>();
    private final IdentityHashMap<Object, Viewer> byPlayer = new IdentityHashMap<>();
    private final Map<Format, Integer> seatCounts = new HashMap<>();
    private final History history;
    private final boolean looksBack;
    private final boolean anyHides;
    private final Reach usualReach;
    private final Vitals vitals;
    private final Settings settings;
    private final Update update = new Update();

    // They are of the same classes as a viewer's own, so that the encoders' calls on them stay inlined.
    private final ArrayDeque<Event> noEvents = new ArrayDeque<>(0);
    private final List<Parcel> noParcels = new ArrayList<>(0);

    public Replicator(
            GameModel game, ObjectTable table, Mapping.Ids ids, Mapping.Ids eventIds, long instanceId, Pace pace) {
        this.vitals = new Vitals(instanceId, pace);
        this.table = table;
        this.history = new History(table, game.settings());
        this.looksBack = game.commands().stream().anyMatch(CommandModel::looksBack);
        this.ids = ids;
        this.interest = new Interest(table, game);
        this.outbox = new Outbox(game, eventIds, table, vitals);
        this.anyHides = game.types().anyHides();
        this.usualReach = game.types().usualReach();
        this.settings = game.settings();
        if (settings.budget().holdsAnything())
            update.rationing = new Rationing(table, interest.whereabouts, settings.budget(), settings.sendRate());
        vitals.hasSecrets = game.objects().stream().anyMatch(ObjectModel::hasSecrets);
    }

    public Outbox outbox() {
        return outbox;
    }

    public Vitals vitals() {
        return vitals;
    }

    /** Charges all that is sent from now on to an audit, or to none. That changes no byte. */
    public void setAudit(@Nullable Audit audit) {
        vitals.audit = audit;
        update.audit = audit;
    }

    public History history() {
        return history;
    }

    /**
     * Counts a seat as a user of its wire's cache. The cache outlasts a drop, since it may have numbered the objects that
     * the client's unsent commands name.
     */
    public void retain(Format format) {
        seatCounts.merge(format, 1, Integer::sum);
        caches.computeIfAbsent(format, each -> each.newCache(table, vitals));
    }

    public void release(Format format) {
        if (seatCounts.computeIfPresent(format, (each, count) -> count > 1 ? count - 1 : null) == null) {
            caches.remove(format);
        }
    }

    /** Welcomes a client on a retained wire. Its clock starts on this tick. */
    public Viewer add(Replica own, FrameSink sink, Format format, Greeting greeting, long tick, long firstEvent) {
        Traffic traffic = new Traffic(sink, vitals);
        Outlook outlook = own.outlook();
        if (outlook.aliases == null) outlook.aliases = new Aliases(table, own, anyHides);
        Format.Encoder encoder =
                requireNonNull(caches.get(format)).newEncoder(traffic, greeting, outlook.aliases, tick);
        encoder.welcome();
        Viewer viewer = new Viewer(own, new Scope(own, usualReach), traffic, encoder, firstEvent, tick, greeting.ack());
        if (update.isRationed()) viewer.arrears = new Arrears();
        Integer cap = settings.budget().bytesPerSecond();
        if (cap != null) viewer.allowance = new Allowance(cap, settings.tickRate(), settings.sendRate(), tick);
        viewers.add(viewer);
        byPlayer.put(own.source(), viewer);
        return viewer;
    }

    public void remove(Viewer viewer) {
        viewers.remove(viewer);
        vitals.passOn(table.reports().counts);
        byPlayer.remove(viewer.own.source());
    }

    /**
     * Updates the viewers that have room.
     *
     * @param isLast updates the others too, since they will have no later chance
     */
    public void send(long tick, long nextSendTick, boolean isLast) {
        vitals.viewers = viewers.size();
        table.sample(ids, tick);
        if (vitals.audit != null) table.showTo(vitals.audit);
        if (looksBack) history.record(tick);
        for (Viewer viewer : viewers) viewer.scope.aim(table);
        for (Format.Cache cache : caches.values()) cache.refresh(tick);
        outbox.route(viewers, byPlayer);
        update.tick = tick;
        update.nextSendTick = nextSendTick;
        for (Viewer viewer : viewers) {
            boolean isReady = isLast || viewer.isReady();
            // Events about removed objects go by the view as it was. The others wait for its review, if it gets one.
            outbox.routeToHolder(viewer, viewer.lastSend, !isReady);
            if (isReady) {
                bringUpToDate(viewer, isLast);
            } else {
                outbox.deliverUnsorted(viewer);
                viewer.traffic.skippedFrames++;
                vitals.skippedUpdates++;
            }
        }
        outbox.endSend();
        Audit audit = vitals.audit;
        if (audit != null) caches.values().forEach(cache -> cache.settle(audit));
        vitals.passOn(table.reports().counts);
    }

    private void bringUpToDate(Viewer viewer, boolean isLast) {
        if (isLast) viewer.allowance = null;
        Allowance allowance = viewer.allowance;
        long bytesBefore = viewer.traffic.bytes();
        if (allowance != null) allowance.refill(update.tick);
        review(viewer, isLast);
        outbox.routeToHolder(viewer, table.send(), true);
        outbox.deliverUnsorted(viewer);
        if (!encode(viewer, true)) {
            viewer.startOver();
            review(viewer, isLast);
            encode(viewer, true);
        }
        if (allowance != null)
            allowance.settle((double) (viewer.traffic.bytes() - bytesBefore), (double) update.urgentBits / Byte.SIZE);
        if (anyHides) viewer.aliases.tidy();
        viewer.lastSend = table.send();
        viewer.lastReadyTick = update.tick;
    }

    private void review(Viewer viewer, boolean isLast) {
        interest.review(viewer, update);
        if (update.rationing != null) update.rationing.choose(viewer, update, isLast);
    }

    private boolean isStill(Viewer viewer) {
        return !update.isRationed()
                && !table.hasStirredSince(viewer.lastSend)
                && update.gone.size() == 0
                && update.keptCount == viewer.held.size()
                && !viewer.hasMail
                && !viewer.standing.hasAnyTurned();
    }

    private boolean encode(Viewer viewer, boolean hasChanges) {
        outbox.reportLosses(viewer);
        update.urgentBits = 0;
        update.hasChanges = hasChanges;
        update.held = viewer.held;
        update.events = viewer.hasMail ? viewer.waitingEvents : noEvents;
        update.sinceSend = viewer.lastSend;
        update.ack = viewer.acknowledge();
        update.parcels = viewer.hasMail ? viewer.waitingParcels : noParcels;
        update.isFilled = viewer.isFilled;
        update.viewer = viewer;
        update.isStill = hasChanges && isStill(viewer);
        if (!viewer.encoder.encode(update)) return false;
        viewer.clearMail();
        viewer.waitingRefusals = 0;
        return true;
    }

    /** Returns the tick by which some viewer needs another send even if nothing changes, which is 0 if one is behind. */
    public long silenceEndTick() {
        long first = Long.MAX_VALUE;
        for (Viewer viewer : viewers) {
            boolean isUpToDate = viewer.lastSend == table.send() && viewer.isFilled;
            first = Math.min(first, isUpToDate ? viewer.encoder.silenceEndTick() : 0);
        }
        return first;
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
}
