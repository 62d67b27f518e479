package dev.tickwire.internal.client;

import dev.tickwire.client.Extras;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the catalog wire's frames into the updates that the packed wire would have given. */
final class CatalogView {
    private final CatalogGame game;
    private final CatalogMirror mirror;
    private final CatalogObjects objects;
    private final ExtrasTracker extras;
    private final List<Tick.Ext> bytes = new ArrayList<>();

    /** The last frame's tick on the server's clock, which wraps, and on the client's own, which doesn't. */
    private long serverTick;

    private long clientTick;
    private boolean awaitsReset;
    private boolean isReturning;
    private volatile long lastAppliedTick;
    private volatile long instanceId;

    CatalogView(CatalogGame game, Message.Welcome welcome) {
        this.game = game;
        mirror = new CatalogMirror(game.catalog);
        objects = new CatalogObjects(new FieldShower(welcome.tick()));
        extras = new ExtrasTracker(game.catalog, mirror, welcome.tickPeriodUs());
        serverTick = welcome.tick();
    }

    void skim() {
        objects.skim();
    }

    long instanceId() {
        return instanceId;
    }

    long lastAppliedTick() {
        return lastAppliedTick;
    }

    /** Readies this for a new link. Its first frame starts the view afresh, and says which commands were consumed. */
    void expectReturn(Message.Welcome welcome) {
        awaitsReset = true;
        isReturning = true;
        extras.notePeriod(welcome.tickPeriodUs());
    }

    /** Returns null until the instance, the client's own player and SELF have come. Their news waits until then. */
    @Nullable
    Update apply(Tick frame, CatalogCommands commands) {
        if (awaitsReset && !frame.has(Tick.RESET)) {
            throw new ProtocolException(CloseCode.PROTOCOL, "the first frame after a return is no RESET");
        }
        awaitsReset = false;
        mirror.apply(frame, objects);
        clientTick += (int) (frame.tick() - serverTick);
        serverTick = frame.tick();
        lastAppliedTick = serverTick;
        bytes.addAll(frame.blocks(Tick.Ext.class));
        Extras frameExtras = extras.after(frame);
        Tick.Self self = mirror.self();
        if (self != null) objects.control(mirror.entities().get(self.netId()), self.values());
        if (!objects.hasOwnPlayer() || (game.hasInstance && !objects.hasInstance())) return null;
        if (isReturning && self == null) return null;

        CatalogObjects.Shown shown = objects.show(serverTick);
        instanceId = objects.instanceId();
        LibraryEvents library = new LibraryEvents(shown.events());
        commands.noteRefusals(frame, library.reasons());
        if (isReturning && self != null) commands.noteReturn(self.lastSeq(), library.missedRefusals());
        isReturning = false;
        Map<Integer, Outcome> refusals = self == null ? Map.of() : commands.settle(self.lastSeq());
        FrozenView view = FrozenView.of(clientTick, shown.instance(), shown.all(), game.outline, frameExtras);
        List<Tick.Ext> due = List.copyOf(bytes);
        bytes.clear();
        return new Update(view, commands.ack(), refusals, shown.gone(), shown.appeared(), library.forListeners(), due);
    }
}
