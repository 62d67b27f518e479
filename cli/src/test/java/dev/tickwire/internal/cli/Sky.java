package dev.tickwire.internal.cli;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.Sync.Role.Z;

import dev.tickwire.Applicant;
import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Stat;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A game in three dimensions, with all that only the catalog wire has. It gives back the plan that it is sent. */
final class Sky extends Instance<Sky.Join, Sky.Glider> {
    static final Game GAME = Game.builder("sky", Sky.class, Sky::new)
            .entities(Buoy.class)
            .events(Filed.class)
            .tickRate(60)
            .sendRate(20)
            .view(View.radius(50).orClientRegion(400))
            .grid("radar", 100, Buoy.class)
            .admission(Sky::admit)
            .seats(1) // So that no test meets the glider of the last.
            .build();

    record Join(@MaxSize(bytes = 16) String name) {}

    record Leg(
            @Range(min = -5, max = 5, decimals = 2) double climb,
            @MaxSize(items = 3, bytes = 8) List<String> notes) {}

    record Plan(
            @Sync(as = TICK) long at,

            @Sync(as = ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double heading,

            Quat attitude,
            @Range(min = -9, max = 9, decimals = 1) Vec3 wind,
            @MaxSize(items = 4) List<Leg> legs) {}

    record File(Plan plan, Glider wingman) {}

    record Filed(Plan plan, Glider wingman) {}

    static final class Glider extends Player {
        @Sync(as = X) @Range(min = 0, max = 999, decimals = 1) double x = 1.3;
        @Sync(as = Y) @Range(min = 0, max = 999, decimals = 1) double y = 2;
        @Sync(as = Z) @Range(min = 0, max = 999, decimals = 1) double height = 3;
        @Sync @MaxSize(bytes = 16) String name = "";
        @Sync Plan plan = new Plan(0, 0, Quat.IDENTITY, new Vec3(0, 0, 0), List.of());

        @Stat
        int plansFiled;
    }

    static final class Buoy extends Entity {
        @Sync(as = X) @Range(min = 0, max = 999) final int x = 750;
        @Sync(as = Y) @Range(min = 0, max = 999) final int y = 320;
    }

    private static CompletableFuture<Identity> admit(Applicant applicant) {
        if (!applicant.token().equals("sésame")) throw new Refusal(4200, "wrong token");
        return CompletableFuture.completedFuture(Identity.anonymous().withDebug());
    }

    @Override
    protected void onCreate(Creation creation) {
        spawn(new Buoy());
    }

    @Override
    protected Glider onJoin(Arrival<Join> arrival) {
        Glider glider = new Glider();
        glider.name = arrival.fields().name();
        return glider;
    }

    @Command
    void file(Glider glider, File file) {
        if (file.plan().legs().isEmpty()) throw new Refusal("a plan needs a leg");
        glider.plan = file.plan();
        glider.height = 40.7;
        glider.plansFiled++;
        world().teleport(glider);
        events().toAll(new Filed(file.plan(), file.wingman()));
        events().bytesTo(glider, 7, new byte[] {1, 2});
    }
}
