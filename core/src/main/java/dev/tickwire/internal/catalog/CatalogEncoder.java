package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Traffic;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.DebugInfo;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one session's WELCOME and TICKs. */
final class CatalogEncoder implements Format.Encoder {
    /** A client's clock stops a second past its newest frame, so even a still world sends this many. */
    private static final int LEAST_FRAMES_PER_SECOND = 2;

    /** The waits for a frame in a still world and for the ping that tells of it, and a quarter second for the network. */
    private static final double MAX_LAG_SECONDS = 1.0 / LEAST_FRAMES_PER_SECOND + 1.0 / CatalogFormat.PING_HZ + 0.25;

    private static final int OWN_PLACE = 1;

    private final CatalogCache cache;
    private final Catalog catalog;
    private final Traffic traffic;
    private final Greeting greeting;
    private final Aliases aliases;
    private final Wishes granted;
    private final long seatedTick;
    private final int tickRate;
    private final long maxLagTicks;
    private final Holdings holdings;
    private final long[] heldRecounts;
    private final Figures.Rate outBytes;

    /** The session's player, from its first frame on. */
    private @Nullable Shown own;

    private boolean mustReset;
    private long sentTick;
    private long sentAck;
    private int sentFlags;
    private int sentEpoch;
    private @Nullable Region sentRegion;
    private @Nullable DebugInfo sentShape;

    CatalogEncoder(CatalogCache cache, Traffic traffic, Greeting greeting, Aliases aliases, long seatedTick) {
        this.aliases = aliases;
        this.cache = cache;
        this.traffic = traffic;
        this.greeting = greeting;
        granted = greeting.granted();
        mustReset = greeting.isReturn();
        this.seatedTick = seatedTick;
        catalog = cache.format.catalog();
        tickRate = cache.format.settings().tickRate();
        maxLagTicks = (long) Math.ceil(
                tickRate * (MAX_LAG_SECONDS + 1.0 / cache.format.settings().sendRate()));
        holdings = new Holdings(cache, aliases);
        heldRecounts = new long[cache.censuses.size()];
        outBytes = new Figures.Rate(0, seatedTick);
        sentTick = seatedTick - 1;
    }

    @Override
    public void welcome() {
        byte[] welcome = cache.format.welcome(greeting, seatedTick);
        traffic.send(welcome, welcome.length);
    }

    @Override
    public long appearanceBits(Face face) {
        cache.frame.aliases = aliases;
        cache.frame.out.clear();
        cache.frame.out.varu(cache.netIds.limit());
        requireNonNull(cache.atSlot(face.slot())).writeEnter(cache.frame, face, 0);
        return (long) cache.frame.out.length() * Byte.SIZE;
    }

    @Override
    public boolean encode(Update update) {
        boolean isReset = mustReset || hasJumped(update);
        boolean startsAfresh = isReset || own == null;
        int flags = (update.isFilled() ? Tick.VIEW_COMPLETE : 0)
                | (cache.vitals.pace().isOverloaded() ? Tick.OVERLOAD : 0);
        if (!startsAfresh && isIdle(update, flags) && canWait(update)) return true;
        Pen frame = cache.frame;
        frame.aliases = aliases;
        // A kick can follow an instance's last update within one tick, and ticks must rise.
        frame.tick = Math.max(update.tick(), sentTick + 1);
        begin(flags | (isReset ? Tick.RESET : 0));

        if (isReset) holdings.clear();
        boolean anyMoves = update.hasChanges() && holdings.write(update);
        mustReset = !startsAfresh && frame.out.length() > catalog.limits().frameBytes() / 2;
        if (mustReset) return false;

        if (own == null) own = requireNonNull(cache.atSlot(update.held().get(OWN_PLACE)));
        int objectBytes = frame.out.length();
        writeSelf(own, update, startsAfresh);
        if (update.hasChanges()) writeReports(own, update, startsAfresh);
        if (!update.events().isEmpty() || !update.parcels().isEmpty()) {
            cache.format
                    .messages()
                    .write(cache.blocks, frame, update, catalog.limits().frameBytes());
        }
        update.noteUrgentBits((long) (frame.out.length() - objectBytes) * Byte.SIZE);
        sentRegion = update.scope().region();
        sentEpoch = epochOf(own);

        // Even an empty frame tells a client that its moving objects have kept to their lines.
        boolean hasNews = cache.blocks.end() || anyMoves || flags != sentFlags || (flags & Tick.OVERLOAD) != 0;
        if (hasNews || !canWait(update)) {
            traffic.send(frame.out.buffer(), frame.out.length());
            Audit audit = update.audit();
            if (audit != null)
                MessageReader.measure(catalog, Arrays.copyOf(frame.out.buffer(), frame.out.length()), audit::charge);
            sentTick = frame.tick;
            sentFlags = flags;
        }
        return true;
    }

    /** Tells, without writing it, that a frame would be empty. */
    private boolean isIdle(Update update, int flags) {
        boolean hasUsualFlags = flags == Tick.VIEW_COMPLETE && flags == sentFlags;
        return update.isStill()
                && update.ack() == sentAck
                && hasUsualFlags
                && !hasReports()
                && update.scope().region() == null
                && sentRegion == null;
    }

    /** Grids, stats and shapes come at times of their own. */
    private boolean hasReports() {
        return heldRecounts.length > 0 || granted.stats() || granted.debug();
    }

    private boolean canWait(Update update) {
        return update.nextSendTick() <= sentTick + tickRate / LEAST_FRAMES_PER_SECOND;
    }

    @Override
    public long silenceEndTick() {
        boolean mayHaveNews = hasReports() || sentFlags != Tick.VIEW_COMPLETE;
        return mayHaveNews ? sentTick : sentTick + tickRate / LEAST_FRAMES_PER_SECOND;
    }

    /** A client keeps the last period that it was told, so the frame after an overload gives it the nominal one again. */
    private void begin(int flags) {
        boolean isOverloaded = (flags & Tick.OVERLOAD) != 0;
        boolean hasPeriod = isOverloaded || (sentFlags & Tick.OVERLOAD) != 0;
        long periodMicros = isOverloaded
                ? cache.vitals.pace().periodMicros()
                : catalog.tick().periodUs();
        cache.frame.out.clear();
        cache.blocks.begin(cache.frame.tick, flags | (hasPeriod ? Tick.PERIOD : 0), periodMicros);
    }

    /** Tells whether the viewpoint has leapt, and left everything behind. */
    @SuppressWarnings("ReferenceEquality") // Each region that a client names is a new object.
    private boolean hasJumped(Update update) {
        return update.keptCount() == OWN_PLACE + 1
                && update.gone().size() > 0
                && (update.scope().region() != sentRegion || epochOf(requireNonNull(own)) != sentEpoch);
    }

    private static int epochOf(Shown shown) {
        return shown.course == null ? 0 : shown.course.epoch();
    }

    private void writeSelf(Shown player, Update update, boolean startsAfresh) {
        Groups owners = player.type.ownerGroups;
        int changed = update.hasChanges() ? owners.changedSince(player.replica, update.sinceSend()) : 0;
        int mask = startsAfresh ? owners.all() : changed;
        if (mask == 0 && !startsAfresh && update.ack() == sentAck) return;
        sentAck = update.ack();
        int key = holdings.keyAt(OWN_PLACE);
        cache.blocks.self(
                catalog.archetypes().get(Shown.archetypeOf(key)), Shown.netIdOf(key), (int) sentAck & 0xffff, mask);
        owners.write(cache.frame, player.replica, mask);
    }

    private void writeReports(Shown player, Update update, boolean startsAfresh) {
        TickWriter blocks = cache.blocks;
        for (int i = 0; i < heldRecounts.length; i++) {
            if (startsAfresh) cache.censuses.get(i).count(update.tick(), cache);
            heldRecounts[i] = cache.censuses.get(i).write(blocks, cache.frame.out, startsAfresh ? 0 : heldRecounts[i]);
        }
        if (granted.stats()) cache.figures.writeIfDue(blocks, update.tick(), player.replica, traffic, outBytes);
        if (!granted.debug()) return;
        ViewShapes shapes = cache.format.viewShapes();
        DebugInfo shape = shapes.of(update);
        if (startsAfresh) blocks.debug(shapes.cells());
        if (startsAfresh || !shape.equals(sentShape)) blocks.debug(shape);
        sentShape = shape;
    }

    @Override
    public boolean isBehind(long appliedTick) {
        int lagTicks = (int) (sentTick - appliedTick);
        // A client that has returned may still be giving a tick of its last connection.
        return appliedTick != 0 && Math.min(lagTicks, sentTick - seatedTick) > maxLagTicks;
    }

    @Override
    public boolean carriesParcels() {
        return true;
    }

    @Override
    public boolean hasClientPings() {
        return true;
    }

    @Override
    public int idOf(int reference) {
        return aliases.isAlias(reference) ? aliases.idOf(reference) : cache.netIds.idOf(reference);
    }

    @Override
    public int referenceTo(Replica replica) {
        if (Aliases.isNeededFor(replica.id())) return aliases.find(replica.id());
        return replica.id() != 0 ? cache.netIds.ofId(replica.id()) : cache.netIdAt(replica.slot());
    }

    /** The client has only the low 32 bits, so this takes the nearest tick that has them. */
    @Override
    public long tickOf(int clientsTick) {
        int aheadTicks = clientsTick - (int) sentTick;
        return sentTick + aheadTicks;
    }
}
