package dev.tickwire.acceptance.hazards;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Drain;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A game that can throw from every place where the library calls it. Only an instance with an invite code does. */
final class Minefield extends Instance<Minefield.Join, Minefield.Sapper> {
    /** What becomes of the client whose game throws. */
    enum Fate {
        TURNED_AWAY,
        ENDED,
        REFUSED,
        PLAYS_ON
    }

    enum Site {
        JOIN_RECORD(Fate.TURNED_AWAY),
        ADMISSION(Fate.TURNED_AWAY),
        POOL_BY(Fate.TURNED_AWAY),
        INVITES(Fate.TURNED_AWAY),
        FACTORY(Fate.TURNED_AWAY),
        ON_CREATE(Fate.TURNED_AWAY),
        ON_JOIN(Fate.TURNED_AWAY),
        PARAMS_RECORD(Fate.REFUSED),
        COMMAND(Fate.REFUSED),
        ON_TICK(Fate.ENDED),
        TIMER(Fate.ENDED),
        TASK(Fate.ENDED),
        SYNCED_LIST(Fate.ENDED),
        TRACKED_WORK(Fate.PLAYS_ON),
        VISIBLE_TO(Fate.PLAYS_ON),
        TRUSTS(Fate.PLAYS_ON),
        EXTENT(Fate.PLAYS_ON),
        IMPORTANCE(Fate.PLAYS_ON),
        ON_DROP(Fate.PLAYS_ON),
        ON_RESUME(Fate.PLAYS_ON),
        ON_LEAVE(Fate.PLAYS_ON),
        ON_DISPOSE(Fate.PLAYS_ON),
        ON_DRAIN(Fate.PLAYS_ON);

        final Fate fate;

        Site(Fate fate) {
            this.fate = fate;
        }

        boolean needsCut() {
            return this == ON_DROP || this == ON_RESUME;
        }
    }

    /** It is static, since a record's constructor can reach nothing else. */
    record Mine(Site site, Supplier<Throwable> blast, CompletableFuture<Void> sprung) {
        static volatile Mine laid;

        static void tread(Site site) {
            Mine mine = laid;
            if (mine == null || mine.site != site) return;
            mine.sprung.complete(null);
            Mine.<RuntimeException>raise(mine.blast.get());
        }

        @SuppressWarnings("unchecked") // As Kotlin and Lombok do, which throw checked exceptions undeclared.
        private static <T extends Throwable> void raise(Throwable thrown) throws T {
            throw (T) thrown;
        }
    }

    record Join(int name) {
        Join {
            Mine.tread(Site.JOIN_RECORD);
        }
    }

    record Step(int length) {
        Step {
            Mine.tread(Site.PARAMS_RECORD);
        }
    }

    /** Its class can't be initialized, which reflection throws as it is, and not as the cause of an exception. */
    record Dud(int length) {
        static final int FUSE = Integer.parseInt("damp");
    }

    static final class Sapper extends Player {
        @Sync(as = Sync.Role.X) @Range(min = 0, max = 1000) int x;
        @Sync(as = Sync.Role.Y) @Range(min = 0, max = 1000) int y;
    }

    static final class Flag extends Entity {
        @Sync(as = Sync.Role.X) @Range(min = 0, max = 1000) int x = 10;
        @Sync(as = Sync.Role.Y) @Range(min = 0, max = 1000) int y;
        @Sync(to = Sync.Audience.TRUSTED) int secret;

        @Override
        protected boolean visibleTo(Player viewer) {
            Mine.tread(Site.VISIBLE_TO);
            return true;
        }

        @Override
        protected boolean trusts(Player viewer) {
            Mine.tread(Site.TRUSTS);
            return true;
        }

        @Override
        protected double extent() {
            Mine.tread(Site.EXTENT);
            return 1;
        }

        @Override
        protected double importance(Player viewer) {
            Mine.tread(Site.IMPORTANCE);
            return 1;
        }
    }

    private boolean isMined;
    private boolean isStirred;

    @Sync boolean isDraining;
    @Sync @MaxSize(items = 1) List<Integer> list = List.of();

    static Game.Builder<Join> game() {
        return Game.builder("minefield", Minefield.class, () -> {
                    Mine.tread(Site.FACTORY);
                    return new Minefield();
                })
                .entities(Flag.class)
                .tickRate(100)
                .sendRate(100)
                .view(View.radius(100))
                .maxBytesPerSecond(100_000)
                .admission(applicant -> {
                    Mine.tread(Site.ADMISSION);
                    return CompletableFuture.completedFuture(Identity.anonymous());
                })
                .poolBy(arrival -> {
                    Mine.tread(Site.POOL_BY);
                    return "all";
                })
                .invites(arrival -> {
                    Mine.tread(Site.INVITES);
                    return "settings";
                });
    }

    private void tread(Site site) {
        if (isMined) Mine.tread(site);
    }

    @Override
    protected void onCreate(Creation creation) {
        isMined = creation.room().isPresent();
        tread(Site.ON_CREATE);
    }

    @Override
    protected Sapper onJoin(Arrival<Join> arrival) {
        tread(Site.ON_JOIN);
        return new Sapper();
    }

    @Command
    void rest(Sapper sapper) {}

    @Command
    void defuse(Sapper sapper, Dud dud) {}

    /** Sets off all that follows from a command. */
    @Command
    void step(Sapper sapper, Step step) {
        tread(Site.COMMAND);
        isStirred = true;
        timers().after(Duration.ZERO, () -> tread(Site.TIMER));
        executor().execute(() -> tread(Site.TASK));
        track(CompletableFuture.runAsync(() -> tread(Site.TRACKED_WORK)));
        spawn(new Flag());
        list = new AbstractList<>() {
            @Override
            public Integer get(int index) {
                tread(Site.SYNCED_LIST);
                return index;
            }

            @Override
            public int size() {
                return 1;
            }
        };
    }

    @Override
    protected void onTick(double dt) {
        if (isStirred) tread(Site.ON_TICK);
    }

    @Override
    protected void onDrop(Sapper sapper) {
        tread(Site.ON_DROP);
    }

    @Override
    protected void onResume(Sapper sapper) {
        tread(Site.ON_RESUME);
    }

    @Override
    protected void onLeave(Sapper sapper, Departure departure) {
        tread(Site.ON_LEAVE);
    }

    @Override
    protected void onDrain(Drain drain) {
        isDraining = true;
        tread(Site.ON_DRAIN);
    }

    @Override
    protected void onDispose(Disposal disposal) {
        tread(Site.ON_DISPOSE);
    }
}
