package dev.tickwire.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Setup;
import dev.tickwire.client.Wire;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One version of a game is full, while another has room. */
class FullVersionTest extends ClusterSite {
    private Node full;
    private Node other;

    @BeforeEach
    void fillOneVersion() {
        full = start(game -> game.roomsOnDemand().maxInstances(1));
        other = start(Annex.game("hall"), this::settings);
        full.create(Setup.room("den"));
    }

    @Test
    void aPackedClientIsToldToTryLaterAndNotThatItIsOutOfDate() {
        assertThat(knock(full, full, "").code()).isEqualTo(1013);
        assertThat(knock(full, full, "?room=attic").code()).isEqualTo(1013);
    }

    @Test
    void aCatalogClientIsSentToTheVersionThatHasRoom() {
        assertThat(ownerOf(join(full.client().wire(Wire.CATALOG)))).isEqualTo(other);
    }
}
