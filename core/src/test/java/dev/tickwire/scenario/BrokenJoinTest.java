package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.Setup;
import dev.tickwire.internal.session.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joins that break off at each of their steps, one at a time and then many at once. */
class BrokenJoinTest {
    private static final int GRACE_SECONDS = 2;

    private enum Step {
        OPENED,
        GREETED,
        DECIDED,
        POSTED,
        /** The instance has locked with the join in its inbox, and the join has yet to look elsewhere. */
        BOUNCED,
        WELCOMED,
        PLAYING
    }

    private final List<Runnable> decisions = new ArrayList<>();

    private Hall hall(UnaryOperator<Game.Builder<Club.Join>> more) {
        return new Hall(game -> more.apply(game.seats(3)
                .spectators(2)
                .invites()
                .grace(Duration.ofSeconds(GRACE_SECONDS))
                .admission(applicant -> {
                    CompletableFuture<Identity> decision = new CompletableFuture<>();
                    decisions.add(() -> decision.complete(Hall.identityOf(applicant)));
                    return decision;
                })));
    }

    private void decideAll() {
        while (!decisions.isEmpty()) decisions.remove(0).run();
    }

    private void assertNothingIsLeft(Hall hall) {
        decideAll();
        hall.stepSeconds(2 * GRACE_SECONDS + 1);
        assertThat(hall.failures).isEmpty();
        assertThat(hall.venue.isEmpty()).as("every seat and instance is gone").isTrue();
        for (Club club : hall.clubs) {
            assertThat(club.log).first().isEqualTo("create");
            assertThat(club.log).last().asString().startsWith("dispose");
            Map<String, String> hooksByName = club.log.subList(1, club.log.size() - 1).stream()
                    .map(line -> line.split(" "))
                    .collect(Collectors.groupingBy(
                            words -> words[1], Collectors.mapping(words -> words[0], Collectors.joining(" "))));
            assertThat(hooksByName.values())
                    .allMatch(hooks -> (hooks + " ").matches("(join (drop resume )*(drop )?leave )+"));
        }
    }

    @ParameterizedTest
    @EnumSource(Step.class)
    void aDropAtOneStepLeavesHooksPairedAndNothingBehind(Step step) {
        for (Wire wire : Wire.values()) {
            for (String query : List.of("", "create", "spectate", "room=den")) {
                for (Consumer<Visit> ending : List.<Consumer<Visit>>of(Visit::cut, Visit::leave))
                    breakOff(step, wire, query, ending);
            }
        }
    }

    private void breakOff(Step step, Wire wire, String query, Consumer<Visit> ending) {
        Hall hall = hall(game -> game);
        hall.create(Setup.room("den").reserve("Ada").waitFor(Duration.ofSeconds(GRACE_SECONDS)));
        Visit bob = hall.knock("Bob", "");
        decideAll();
        hall.step();
        Visit ada = hall.client(wire, "Ada");
        ada.token = query.isEmpty() ? "" : "Ada";
        List<Runnable> steps = List.of(
                () -> ada.open(query),
                () -> ada.hello().command("toast"),
                this::decideAll,
                hall::runTasks,
                () -> {
                    hall.clubOf("Bob").seats().lock();
                    hall.stepEngines();
                },
                hall::step,
                () -> hall.stepSeconds(1));
        steps.subList(0, List.of(Step.values()).indexOf(step) + 1).forEach(Runnable::run);
        if (step.compareTo(Step.WELCOMED) >= 0) assertThat(ada.playerNames()).contains("Ada");
        ending.accept(ada);
        bob.leave();

        assertNothingIsLeft(hall);
    }

    @Test
    void aStormOfJoinsCutsLocksAndEndsNeverOverfillsOrLeaks() {
        int joins = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            boolean ties = seed % 2 == 0;
            Hall hall = hall(game -> ties ? game.tieSeatsToIdentities() : game);
            hall.whenJoined = (club, member) -> {
                if (random.nextInt(10) == 0) throw new Refusal("not today");
            };
            List<Visit> visits = new ArrayList<>(List.of(hall.knock("P", "")));
            for (int turn = 0; turn < 300; turn++) stir(hall, visits, random);
            visits.forEach(Visit::cut);

            assertNothingIsLeft(hall);
            joins += hall.clubs.stream().mapToInt(club -> club.members.size()).sum();
        }
        assertThat(joins).isGreaterThan(1000);
    }

    private void stir(Hall hall, List<Visit> visits, Random random) {
        Visit recent = visits.get(visits.size() - 1 - random.nextInt(Math.min(8, visits.size())));
        List<Club> running =
                hall.clubs.stream().filter(club -> club.disposal == null).toList();
        Club club = running.isEmpty() ? null : running.get(random.nextInt(running.size()));
        switch (random.nextInt(16)) {
            case 0, 1, 2, 3 -> {
                Visit visit = hall.client(random.nextBoolean() ? Wire.PACKED : Wire.CATALOG, "P" + visits.size());
                visit.token = "id" + random.nextInt(12);
                String named = club == null
                        ? ""
                        : club.creation
                                .room()
                                .map(code -> "room=" + code)
                                .orElse("instance=" + club.creation.instanceId());
                visits.add(
                        visit.open(List.of("", "", "create", "spectate", named).get(random.nextInt(5)))
                                .hello());
            }
            case 4, 5, 6 -> {
                if (!decisions.isEmpty())
                    decisions.remove(random.nextInt(decisions.size())).run();
                if (!decisions.isEmpty()) decisions.remove(0).run();
            }
            case 7 -> hall.runTasks();
            case 8 -> hall.stepEngines();
            case 9, 10 -> hall.step();
            case 11 -> recent.cut();
            case 12 -> recent.leave();
            case 13 -> visits.add(recent.again());
            case 14 -> {
                Setup setup =
                        Setup.listed().reserve("id" + random.nextInt(12)).waitFor(Duration.ofSeconds(GRACE_SECONDS));
                if (random.nextInt(3) == 0)
                    assertThat(hall.directory.create(setup)).isNotDone();
            }
            default -> {
                if (club != null)
                    club.executor()
                            .execute(random.nextBoolean() ? () -> club.seats().lock() : () -> club.end("over"));
            }
        }
        for (Club each : running) {
            if (each.disposal == null) assertThat(each.players()).hasSizeLessThanOrEqualTo(3);
        }
    }
}
