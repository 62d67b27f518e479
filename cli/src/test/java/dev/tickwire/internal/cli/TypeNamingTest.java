package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.server.ClientModule;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.math.Vec3;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A game's enums and records keep their Java names in TypeScript. */
class TypeNamingTest {
    enum Team {
        RED,
        BLUE
    }

    enum Status {
        FIT,
        HURT
    }

    record Stack(Team team, @Range(min = 0, max = 9) int count) {}

    record Plan(@Nullable Team target) {}

    static final class Other {
        record Stack(boolean isTall) {}
    }

    static final class Soldier extends Player {
        @Sync Team team = Team.RED;
        @Sync Status status = Status.FIT;
        @Sync @MaxSize(items = 4) List<Stack> bag = List.of();
        @Sync @Range(min = -1, max = 1, decimals = 2) Vec3 aim;
        @Sync @Range(min = 0, max = 500, decimals = 0) Vec3 rally;
        @Sync Plan plan;
        @Sync Other.Stack tower;
    }

    static final class Squads extends Instance<Squads.Join, Soldier> {
        record Join(Team team) {}

        record Give(Stack stack, Plan plan) {}

        @Override
        protected Soldier onJoin(Arrival<Join> arrival) {
            return new Soldier();
        }

        @Command
        void give(Soldier soldier, Give give) {
            soldier.plan = give.plan();
        }
    }

    private final Game game = Game.builder("squads", Squads.class, Squads::new).build();
    private final Schema schema = Bridge.get().model(game).schema();
    private final String json = SchemaWriter.toJson(schema);

    private static String typesOf(String json) {
        return Declarations.of(SchemaReader.read(json.getBytes(StandardCharsets.UTF_8)), Wire.PACKED);
    }

    private static List<String> namesIn(String types) {
        return Pattern.compile("export (?:type|interface) (\\w+)")
                .matcher(types)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void eachIsDeclaredOnceWhereverItIsUsed() {
        String types = typesOf(json);

        assertThat(namesIn(types).stream().filter(name -> name.matches(".*(Team|Stack|Plan|Vec3|Status).*")))
                .containsExactlyInAnyOrder("Team", "Stack", "StackRecord", "Plan", "PlanInput", "Vec3", "StatusEnum");
        assertThat(types)
                .contains(
                        "readonly bag: readonly Stack[];",
                        "  stack: Stack;",
                        "readonly tower: StackRecord;",
                        "interface PlanInput {\n  target?: Team | null;",
                        "/** Each part: from 0 to 500, in steps of 1. */\n  readonly rally: Vec3;");
    }

    @Test
    void aSchemaWithNoNamesHasThemMadeFromItsFields() {
        assertThat(namesIn(typesOf(json.replace("typeName", "unknownKey"))))
                .contains("JoinTeam", "PlayerTeam", "PlayerBagItem", "PlayerAim");
    }

    @Test
    void aPageIsNotSentThem() {
        assertThat(json).contains("\"typeName\":\"Team\"");
        assertThat(ClientModule.source(schema)).contains("RED").doesNotContain("Team", "Stack");
    }
}
