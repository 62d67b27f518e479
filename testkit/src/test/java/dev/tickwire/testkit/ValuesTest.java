package dev.tickwire.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Entity;
import dev.tickwire.View;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Wire;
import dev.tickwire.math.Vec2;
import dev.tickwire.testkit.Hall.Join;
import dev.tickwire.testkit.Hall.Note;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Wire.class)
class ValuesTest {
    private final TestServer server;
    private final TestClient ada;
    private final Hall hall;

    ValuesTest(Wire wire) {
        server = TestServer.builder(Hall.game().view(View.radius(100)).build())
                .wire(wire)
                .start();
        ada = server.join(new Join("Ada"));
        hall = server.instance(Hall.class);
    }

    @Test
    void aRecordMeansTheSameToItsSenderTheGameAndEachHearerWhateverTheirClocksAndIds() {
        hall.spawn(new Hall.Lamp());
        Hall.Lamp lamp = hall.spawn(new Hall.Lamp());
        server.advance(Duration.ofSeconds(3));
        TestClient bob = server.join(Map.of("name", "Bob"));
        bob.drop();
        bob.resume();
        ada.reload();

        List<Note> notes = List.of(note(lamp, 12_345), note(null, 7));
        ada.send("post", notes.get(0));
        bob.send("post", notes.get(1));
        hall.destroy(lamp);
        server.sync();

        assertThat(hall.notes).isEqualTo(notes);
        assertThat(ada.events(Note.class)).isEqualTo(notes);
        assertThat(bob.events(Note.class)).isEqualTo(notes);
    }

    @Test
    void aMapMayHoldRecordsAndEntitiesAndEventsCanBeReadByName() {
        Hall.Lamp lamp = hall.spawn(new Hall.Lamp());
        server.sync();
        Map<String, Object> params = Map.of(
                "lamp",
                lamp,
                "at",
                0,
                "steps",
                List.of(),
                "spot",
                new Vec2(1, 2),
                "text",
                "hi",
                "plans",
                Map.of(),
                "isUrgent",
                false);

        assertThat(ada.send("post", params).ok()).isTrue();

        assertThat(hall.notes.get(0).lamp()).isSameAs(lamp);
        assertThat(ada.events()).extracting(GameObject::type).containsExactly("Note");
        assertThat(ada.events().get(0).getInt("lamp"))
                .isEqualTo(ada.viewOf(lamp).getInt("id"));
        ada.clearEvents();
        assertThat(ada.events()).isEmpty();
    }

    @Test
    void anOldEventKeepsItsEntityWhenAnotherTakesItsId() {
        Hall.Lamp first = hall.spawn(new Hall.Lamp());
        hall.events().toAll(note(first, 0));
        server.sync();
        hall.destroy(first);
        server.advance(Duration.ofMinutes(1));
        Hall.Lamp second = hall.spawn(new Hall.Lamp());
        hall.events().toAll(note(second, 0));
        server.sync();

        assertThat(ada.events(Note.class)).extracting(Note::lamp).containsExactly(first, second);
    }

    @Test
    void seeingGoesByWhatTheClientHasAndNotByWhatTheGameHas() {
        Hall.Moth moth = hall.spawn(new Hall.Moth());
        assertThat(ada.sees(moth)).isFalse();
        server.sync();
        assertThat(ada.sees(moth)).isTrue();

        ada.drop();
        moth.x = 500;
        server.sync();
        assertThat(ada.viewOf(moth).getInt("x")).isZero();

        ada.resume();
        assertThat(ada.sees(moth)).isFalse();
        assertThatThrownBy(() -> ada.viewOf(moth))
                .isInstanceOf(AssertionError.class)
                .hasMessage("This client doesn't see that Moth.");
    }

    @Test
    void eachDecodedObjectIsPairedWithItsOwnEntityThroughAnyChurn() {
        SplittableRandom dice = new SplittableRandom(1);
        Map<Entity, Integer> serials = new HashMap<>();
        List<Entity> made = new ArrayList<>();
        for (int round = 0; round < 300; round++) {
            for (int i = dice.nextInt(4); i > 0; i--) {
                Entity entity = hall.spawn(numbered(dice.nextInt(3), made.size()));
                serials.put(entity, made.size());
                made.add(entity);
            }
            for (Entity entity : List.copyOf(hall.world().all(Entity.class))) {
                if (entity instanceof Hall.Moth moth) moth.x = dice.nextBoolean() ? dice.nextInt(90) : 200;
                if (entity instanceof Hall.Ghost ghost) ghost.shows = dice.nextBoolean();
                if (!serials.containsKey(entity) || dice.nextInt(10) > 0) continue;
                hall.destroy(entity);
                if (dice.nextBoolean()) hall.spawn(entity);
            }
            if (round % 50 == 20) ada.drop();
            if (round % 50 == 20) ada.resume();
            if (round % 50 == 40) ada.reload();
            server.advance(Duration.ofMillis(250));

            for (Entity entity : made.subList(Math.max(0, made.size() - 60), made.size())) {
                assertThat(ada.sees(entity)).isEqualTo(shows(entity));
                if (shows(entity))
                    assertThat(ada.viewOf(entity).getInt("serial")).isEqualTo(serials.get(entity));
            }
        }
    }

    @Test
    void aWrongNameIsToldAtOnce() {
        assertThatIllegalArgumentException().isThrownBy(() -> ada.send("rol")).withMessageContaining("roll");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ada.events(Join.class))
                .withMessageContaining("Join is not one of the game's events");
    }

    private boolean shows(Entity entity) {
        if (!hall.world().contains(entity)) return false;
        return entity instanceof Hall.Moth moth ? moth.x < 100 : !(entity instanceof Hall.Ghost ghost) || ghost.shows;
    }

    private static Entity numbered(int kind, int serial) {
        Hall.Lamp lamp = new Hall.Lamp();
        Hall.Moth moth = new Hall.Moth();
        Hall.Ghost ghost = new Hall.Ghost();
        lamp.serial = serial;
        moth.serial = serial;
        ghost.serial = serial;
        return List.of(lamp, moth, ghost).get(kind);
    }

    private static Note note(Hall.Lamp lamp, long at) {
        List<Hall.Step> steps = List.of(new Hall.Step(Hall.Mood.WILD, 0.5f, new Hall.Nothing()));
        Map<Hall.Mood, Hall.Step> plans = new HashMap<>(Map.of(Hall.Mood.WILD, steps.get(0)));
        plans.put(Hall.Mood.CALM, null);
        return new Note(lamp, at, steps, new Vec2(1.5, 2), "<b>hi</b>", plans, lamp == null ? null : 3, true);
    }
}
