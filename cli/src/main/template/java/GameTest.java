package __package__;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import __package__.__Class__.Collected;
import __package__.__Class__.Join;
import __package__.__Class__.Move;
import dev.tickwire.testkit.TestClient;
import dev.tickwire.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plays the real game in virtual time, and checks what each player was sent. */
class __Class__Test {
    private final TestServer server = TestServer.of(__Class__.GAME);
    private final TestClient ada = server.join(new Join("Ada"));
    private final TestClient bob = server.join(new Join("Bob"));
    private final __Class__ match = server.instance(__Class__.class);
    private final Runner adasRunner = server.playerOf(ada, Runner.class);

    @BeforeEach
    void putAdaInACornerWithNoGems() {
        adasRunner.x = 0;
        adasRunner.y = 0;
        adasRunner.carry(0);
        bob.clearEvents();
    }

    @Test
    void othersSeeARunnerMoveButNotItsSpeed() {
        assertTrue(ada.send("move", new Move(1, 0)).ok());

        assertEquals((double) Runner.TOP_SPEED / __Class__.TICK_RATE, bob.viewOf(ada).getDouble("x"), 0.1);
        assertFalse(bob.viewOf(ada).names().contains("speed"));
    }

    @Test
    void aGemWithinReachIsCollected() {
        Gem gem = new Gem(10, 10);
        match.spawn(gem);
        server.sync();

        assertEquals(1, ada.me().getInt("gems"));
        assertFalse(bob.sees(gem));
        assertEquals(List.of(new Collected(10, 10)), bob.events(Collected.class));
    }

    @Test
    void theLastGemWinsAndAnotherRoundFollows() {
        adasRunner.carry(match.goal - 1);
        match.spawn(new Gem(10, 10));
        server.sync();
        assertEquals(bob.viewOf(ada).getInt("id"), bob.latest().instance().getInt("winner"));

        server.advance(__Class__.BREAK.plusSeconds(1));
        assertEquals(0, bob.latest().instance().getInt("winner"));
        assertEquals(0, ada.me().getInt("gems"));
    }
}
