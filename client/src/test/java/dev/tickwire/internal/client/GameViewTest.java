package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.wire.packed.MirrorJson;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class GameViewTest {
    enum Phase {
        LOBBY,
        PLAYING
    }

    enum Light {
        RED
    }

    @ParameterizedTest
    @ValueSource(strings = {"ships", "tiny", "additions"})
    void everyViewKeepsWhatItsUpdateLeft(String game) {
        Script script = new Script(game).welcome();
        JsonNode updates = script.vector.get("updates");
        List<GameView> views = new ArrayList<>();
        script.session.onUpdate(views::add);

        script.play(IntStream.range(0, updates.size()).toArray());

        assertThat(views).hasSize(updates.size()).last().isSameAs(script.session.latest());
        for (int i = 0; i < updates.size(); i++) {
            GameView view = views.get(i);
            JsonNode after = updates.get(i).get("after");
            assertThat(view.tick()).isEqualTo(after.get("tick").longValue());
            assertThat(json(List.of(view.instance()))).isEqualTo(ofType(after, "instance"));
            assertThat(json(view.players())).isEqualTo(ofType(after, "player"));
            for (JsonNode type : script.vector.at("/schema/entities")) {
                String name = type.get("name").stringValue();
                if (!type.has("event")) assertThat(json(view.entities(name))).isEqualTo(ofType(after, name));
            }
        }
    }

    @Test
    void gettersGiveEachType() {
        GameView ships = new Script("ships").welcome().play(0, 1).session.latest();
        GameView additions =
                new Script("additions").welcome().play(0, 1, 2, 3).session.latest();

        assertThat(ships.me().getString("name")).isEqualTo("Ada");
        assertThat(ships.me().getDouble("x")).isEqualTo(2516.5);
        assertThat(ships.me().getDouble("fuel")).isEqualTo(405);
        assertThat(ships.instance().getEnum("phase", Phase.class)).isEqualTo(Phase.PLAYING);
        assertThat(ships.entities("Bullet").get(0).getInt("born")).isEqualTo(839);
        assertThat(ships.entities("Crate").get(0).getBoolean("open")).isTrue();
        assertThat(additions.me().getList("dice", Integer.class)).containsExactly(5, 4, 3);
        assertThat(additions.instance().getList("scores", Fields.class).get(2).getString("name"))
                .isEqualTo("Zoë");
        assertThat(additions.players().get(3)).hasToString("player{id=128, skin=ff00a5}");
    }

    @Test
    void aReaderCannotChangeAView() {
        GameView view = new Script("additions").welcome().play(0).session.latest();

        view.players().get(1).getBytes("skin")[0] = 9;

        assertThat(view.players().get(1).getBytes("skin")).containsExactly(0);
        assertThatThrownBy(() -> view.players().clear()).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> view.me().names().clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void aKeyFollowsItsObjectAsNetIdsShift() {
        Script script = new Script("ships").welcome().play(0, 1, 2, 3, 4);
        List<Long> before = script.session.latest().entities("Crate").stream()
                .map(GameObject::key)
                .toList();

        script.play(5);

        assertThat(before).hasSize(4).doesNotHaveDuplicates();
        assertThat(script.session.latest().entities("Crate"))
                .extracting(GameObject::key)
                .isEqualTo(before.subList(2, 4));
    }

    @Test
    void mistakesNameTheFieldAndTheKnownOnes() {
        GameView ships = new Script("ships").welcome().play(0, 1, 2, 3).session.latest();
        Fields instance =
                new Script("additions").welcome().play(0).session.latest().instance();

        assertThatThrownBy(() -> ships.players().get(1).getInt("fuel"))
                .hasMessage("player has no field fuel. Its fields are [angle, hp, name, x, y].");
        assertThatThrownBy(() -> ships.me().getInt("x")).hasMessage("player.x is of type Double, not Integer.");
        assertThatThrownBy(() -> ships.entities("Rock"))
                .hasMessage("This game has no entity type Rock. Its entity types are [Bullet, Crate].");
        assertThatThrownBy(() -> ships.instance().getEnum("phase", Light.class))
                .hasMessage("instance.phase is PLAYING, but Light has only [RED].");
        assertThatThrownBy(() -> instance.getList("scores", String.class))
                .hasMessage("instance.scores[] is of type Fields, not String.");
        assertThatThrownBy(() -> instance.getList("scores", Fields.class).get(0).getInt("score"))
                .hasMessage("instance.scores[] has no field score. Its fields are [name, points].");
    }

    private static List<JsonNode> ofType(JsonNode after, String type) {
        return after.get("objects")
                .valueStream()
                .filter(object -> object.get("type").stringValue().equals(type))
                .map(object -> object.get("fields"))
                .toList();
    }

    private static List<JsonNode> json(List<? extends Fields> objects) {
        return objects.stream().map(object -> MirrorJson.value(plain(object))).toList();
    }

    private static Object plain(Object value) {
        if (value instanceof List<?> items)
            return items.stream().map(GameViewTest::plain).toList();
        if (!(value instanceof Fields fields)) return value;
        return fields.names().stream().collect(Collectors.toMap(name -> name, name -> plain(fields.get(name))));
    }
}
