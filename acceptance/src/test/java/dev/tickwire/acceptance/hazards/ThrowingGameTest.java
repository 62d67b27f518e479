package dev.tickwire.acceptance.hazards;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Disposal;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.acceptance.hazards.Minefield.Mine;
import dev.tickwire.acceptance.hazards.Minefield.Site;
import dev.tickwire.acceptance.wires.Ways;
import dev.tickwire.client.Client;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Whatever a game throws, and wherever, costs no more than the manual says, and nothing in any other instance. */
class ThrowingGameTest extends Hazards {
    private static final Map<String, Object> JOIN = Map.of("name", 1);
    private static final Map<String, Object> STEP = Map.of("length", 1);

    private final List<InstanceHandle> neighbours = new ArrayList<>();
    private final List<Client> bystanders = new ArrayList<>();

    /** What a message does that prints objects which refer to each other. */
    private static final class Unprintable extends RuntimeException {
        private static final long serialVersionUID = 1;

        @Override
        public String getMessage() {
            throw new StackOverflowError();
        }
    }

    /** A thread steps its instances in four rounds, and whichever a victim falls in has a neighbour. */
    @BeforeEach
    void surroundTheVictims() {
        start(Minefield.game(), Server.builder());
        for (int i = 0; i < 4 * Runtime.getRuntime().availableProcessors(); i++)
            neighbours.add(
                    server.create(game, Setup.inPool("all").keepWhenEmpty()).join());
        for (String way : WAYS) {
            Client client =
                    closeLater(direct(way).silence(Duration.ofSeconds(30)).build());
            client.connect(JOIN);
            bystanders.add(client);
        }
    }

    @AfterEach
    void clearTheField() {
        Mine.laid = null;
    }

    private static Mine lay(Site site, Supplier<Throwable> blast) {
        Mine.laid = new Mine(site, blast, new CompletableFuture<>());
        return Mine.laid;
    }

    private static Throwable traceless(Throwable thrown) {
        thrown.setStackTrace(new StackTraceElement[0]);
        return thrown;
    }

    /** The wire makes no difference to what is caught, so the two take turns. */
    @TestFactory
    Stream<DynamicTest> eachSiteThrowsInTurn() {
        List<DynamicTest> cases = new ArrayList<>();
        for (Site site : EnumSet.complementOf(EnumSet.of(Site.ON_DRAIN))) {
            int turn = cases.size();
            cases.add(trial(site, WAYS.get(turn % 2), () -> traceless(new OutOfMemoryError("planted"))));
            cases.add(trial(site, WAYS.get(1 - turn % 2), () -> traceless(new Exception("planted"))));
            // That runs in the game's own future, which such an exception keeps from completing.
            if (site != Site.TRACKED_WORK) cases.add(trial(site, WAYS.get(turn % 2), Unprintable::new));
        }
        return cases.stream();
    }

    private DynamicTest trial(Site site, String way, Supplier<Throwable> blast) {
        String name =
                "%s throws %s on %s".formatted(site, blast.get().getClass().getSimpleName(), way);
        return DynamicTest.dynamicTest(name, () -> {
            Mine mine = lay(site, blast);
            try (Valve valve = valve(way)) {
                Client.Builder builder = through(valve, way).reconnect(site.needsCut());
                try (Client victim = (site == Site.POOL_BY ? builder : builder.createRoom()).build()) {
                    suffer(mine, victim, valve);
                }
            }
            mine.sprung().get(30, SECONDS);
            assertOthersPlayOn();
        });
    }

    private void suffer(Mine mine, Client victim, Valve valve) throws Exception {
        Site site = mine.site();
        if (site.fate == Minefield.Fate.TURNED_AWAY) {
            assertThatThrownBy(() -> victim.connect(JOIN))
                    .isInstanceOfSatisfying(
                            JoinException.class,
                            refusal -> assertThat(refusal.code()).isEqualTo(1011));
            return;
        }
        victim.connect(JOIN);
        CompletableFuture<Disposal> ended =
                server.find(game, victim.instanceId()).orElseThrow().ended();
        if (site.fate == Minefield.Fate.ENDED) {
            var unused = victim.send("step", STEP);
            assertThat(ended.get(30, SECONDS).reason()).isEqualTo(Disposal.Reason.FAILED);
            assertThat(victim.closed().get(30, SECONDS).code()).isEqualTo(1011);
            return;
        }
        assertThat(victim.send("step", STEP).get(30, SECONDS).status())
                .isEqualTo(site.fate == Minefield.Fate.REFUSED ? Outcome.Status.REFUSED : Outcome.Status.APPLIED);
        if (site.needsCut()) valve.cut();
        assertThat(victim.send("rest").get(30, SECONDS).ok()).isTrue();
        victim.close();
        assertThat(ended.get(30, SECONDS).reason()).isEqualTo(Disposal.Reason.EMPTY);
    }

    private void assertOthersPlayOn() {
        List<CompletableFuture<Boolean>> signs = new ArrayList<>();
        for (Client bystander : bystanders) signs.add(bystander.send("rest").thenApply(Outcome::ok));
        for (InstanceHandle neighbour : neighbours) signs.add(neighbour.call(Minefield.class, field -> true));
        assertThat(signs).allMatch(sign -> sign.orTimeout(30, SECONDS).join());
    }

    @Test
    void paramsWhoseClassFailsToInitializeCostOnlyTheirCommand() throws Exception {
        for (Client client : bystanders) {
            assertThat(client.send("defuse", STEP).get(30, SECONDS).status()).isEqualTo(Outcome.Status.REFUSED);
        }
        assertOthersPlayOn();
    }

    @Test
    void anErrorFromOnDrainLeavesEveryInstanceItsTime() throws Exception {
        Client victim = closeLater(direct("packed").createRoom().build());
        victim.connect(JOIN);
        bystanders.add(victim);
        Mine mine = lay(Site.ON_DRAIN, () -> traceless(new OutOfMemoryError("planted")));

        Thread drainer = new Thread(() -> server.drain(Duration.ofMinutes(1)));
        drainer.start();
        for (Client client : bystanders)
            Ways.next(client, update -> update.instance().getBoolean("isDraining"))
                    .join();

        mine.sprung().get(30, SECONDS);
        neighbours.clear(); // A drain keeps no instance that is empty.
        assertOthersPlayOn();
        bystanders.forEach(Client::close);
        drainer.join();
    }
}
