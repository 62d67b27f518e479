package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.SchemaWriter;
import org.junit.jupiter.api.Test;

class SecretNotesTest {
    record Join() {}

    static final class Spy extends Player {
        @Sync(to = Sync.Audience.TRUSTED) boolean armed;
        @Sync boolean awake;

        @Override
        protected boolean trusts(Player viewer) {
            return false;
        }
    }

    static final class Den extends Instance<Join, Spy> {
        @Override
        protected Spy onJoin(Arrival<Join> arrival) {
            return new Spy();
        }
    }

    @Test
    void theTypesTellOfTheFlagAndOfEachFieldThatItGuards() {
        Game game = Game.builder("den", Den.class, Den::new).build();
        String json = SchemaWriter.toJson(Bridge.get().model(game).schema());

        assertThat(Declarations.of(SchemaReader.read(json.getBytes(UTF_8)), Wire.PACKED))
                .contains("""
                export interface Player {
                  /** A secret: zero or empty unless `trusted` is true. */
                  readonly armed: boolean;
                  readonly awake: boolean;
                  /** Whether this client is sent the object's secret fields. It can change at any update. */
                  readonly trusted: boolean;
                }
                """);
    }
}
