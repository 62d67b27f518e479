package dev.tickwire.acceptance.wires;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Applicant;
import dev.tickwire.Arrival;
import dev.tickwire.Command;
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
import java.util.concurrent.CompletableFuture;

/** A game whose commands each bring about one of the catalog wire's blocks or flags. */
final class Frontier extends Instance<Frontier.Join, Frontier.Scout> {
    record Join() {}

    record Place(int x, int y, int count) {}

    record Shot() {}

    static final class Scout extends Player {
        @Sync(as = X) @Range(min = 0, max = 1000) int x = 50;
        @Sync(as = Y) @Range(min = 0, max = 1000) int y = 50;

        @Stat(counter = true)
        int walks;
    }

    static final class Cow extends Entity {
        @Sync(as = X) @Range(min = 0, max = 1000) int x;
        @Sync(as = Y) @Range(min = 0, max = 1000) int y;
        @Sync @MaxSize(bytes = 1000) byte[] brand = new byte[1000];
    }

    @Stat(unit = "°C")
    double heat = 31.5;

    static Game game() {
        return Game.builder("frontier", Frontier.class, Frontier::new)
                .entities(Cow.class)
                .events(Shot.class)
                .tickRate(50)
                .sendRate(50)
                .view(View.radius(100).orClientRegion(400))
                .grid("herds", 250, Cow.class, Scout.class)
                .kinds("person", "bot")
                .admission(Frontier::admit)
                .build();
    }

    private static CompletableFuture<Identity> admit(Applicant applicant) {
        if (applicant.token().equals("outlaw"))
            throw new Refusal(4242, "no outlaws, " + (applicant.kind().isEmpty() ? "stranger" : applicant.kind()));
        boolean isSheriff = applicant.token().equals("stär");
        return CompletableFuture.completedFuture(
                isSheriff ? Identity.of("sheriff").withRoles("law").withDebug() : Identity.anonymous());
    }

    @Override
    protected Scout onJoin(Arrival<Join> arrival) {
        return new Scout();
    }

    @Command
    void herd(Scout scout, Place place) {
        if (place.count() == 0) throw new Refusal(200, "a herd needs cows");
        for (int i = 0; i < place.count(); i++) {
            Cow cow = spawn(new Cow());
            cow.x = place.x();
            cow.y = place.y();
        }
    }

    @Command
    void walk(Scout scout, Place place) {
        scout.x = place.x();
        scout.y = place.y();
        scout.walks++;
        world().teleport(scout);
    }

    @Command(perSecond = 0.1)
    void signal(Scout scout) {
        events().bytesTo(scout, 1, new byte[] {1, 2, 3});
        events().bytesToAll(2, new byte[] {4});
    }

    @Command
    void volley(Scout scout) {
        for (int i = 0; i < 5000; i++) events().to(scout, new Shot());
    }

    /** Takes longer than the server will catch up on. */
    @Command
    void doze(Scout scout) throws InterruptedException {
        Thread.sleep(400);
    }

    @Command(roles = "law")
    void banish(Scout scout) {
        seats().kick(scout, 4300, "banished");
    }
}
