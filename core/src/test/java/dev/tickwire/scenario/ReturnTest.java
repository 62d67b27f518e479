package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.catalog.CatalogMirror.Held;
import org.junit.jupiter.api.Test;

/** Entities that come back into a world. */
class ReturnTest {
    record Joined(Yard.Kid kid) {}

    private static Rig<Yard> announcing(Yard.Kid regular) {
        Rig<Yard> rig = Rig.yard(builder -> builder.events(Joined.class));
        rig.game.whenJoined = name -> {
            if (!name.equals(regular.name)) return new Yard.Kid(name);
            rig.game.events().toAll(new Joined(regular));
            return regular;
        };
        return rig;
    }

    @Test
    void anEventInOnJoinNamesAPlayerThatWasHereBeforeOrWasInAnotherInstance() {
        Yard.Kid ada = new Yard.Kid("Ada");
        for (int instance = 0; instance < 2; instance++) {
            Rig<Yard> rig = announcing(ada);
            Guest bob = rig.join("Bob");
            CatalogGuest eve = rig.joinByCatalog("Eve");
            for (int visit = 0; visit < 3; visit++) {
                Guest seat = rig.join("Ada");
                Held shown = eve.all("player").stream()
                        .filter(kid -> kid.values().get("name").equals("Ada"))
                        .findFirst()
                        .orElseThrow();

                assertThat(bob.heard("Joined").get(visit))
                        .containsEntry("kid", seat.me().get("id"));
                assertThat(eve.heard("Joined").get(visit)).containsEntry("kid", shown.netId());

                seat.connection.end(Parting.FAREWELL);
                rig.step(visit == 0 ? 1 : 300);
            }
        }
    }

    @Test
    void aFieldFollowsAnEntityThatIsDestroyedAndSpawnedAgainBetweenTwoSends() {
        Rig<Yard> rig = Rig.yard();
        CatalogGuest ada = rig.joinByCatalog("Ada");
        Yard.Ball ball = rig.game.spawn(new Yard.Ball(1, 1));
        rig.game.kid("Ada").favourite = ball;
        rig.step();

        rig.game.destroy(ball);
        rig.game.spawn(ball);
        rig.step();

        assertThat(ada.me().values())
                .containsEntry("favourite", ada.all("Ball").get(0).netId());
    }
}
