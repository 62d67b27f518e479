package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("sockets")
class SeatingTest extends ServerFixture {
    private Closing refused(String target) throws Exception {
        return connect(target).send(hello("Eve")).closing();
    }

    private void leave(Visitor visitor) throws InterruptedException {
        visitor.leave();
        assertThat(nextLog()).contains("LEFT");
    }

    @Test
    void openInstancesFillBeforeAnotherIsMade() throws Exception {
        start(lobby().seats(2));
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");
        Visitor ada = join("Ada");
        Visitor bob = join("Bob");
        Visitor cy = join("Cy");
        assertThat(bob.instanceId).isEqualTo(ada.instanceId).isNotEqualTo(cy.instanceId);
        assertThat(get("/lobby/instances").body())
                .isEqualTo("[{\"id\":%d,\"players\":1,\"seats\":2}]".formatted(cy.instanceId));

        leave(ada);
        assertPlaysOn(bob);
        assertThat(join("Di").instanceId).isEqualTo(bob.instanceId);
    }

    @Test
    void aRushOfClientsLeavesNoSeatEmptyOrShared() throws Exception {
        start(lobby().seats(4));
        List<Visitor> crowd = Stream.generate(() -> connect("/lobby")).limit(40).toList();
        for (Visitor visitor : crowd) visitor.send(hello("Ada"));
        Map<Long, Integer> counts = new HashMap<>();
        for (Visitor visitor : crowd) counts.merge(visitor.seated().instanceId, 1, Integer::sum);
        assertThat(counts.values()).hasSize(10).containsOnly(4);
    }

    @Test
    void aPublicInstanceCanBeNamedUntilItIsFullOrGone() throws Exception {
        start(lobby().seats(2));
        Visitor ada = join("Ada");
        String address = "/lobby?instance=" + ada.instanceId;
        Visitor bob = join("Bob", address);
        assertThat(bob.instanceId).isEqualTo(ada.instanceId);
        refused(address).is(1013, "all 2 seats are taken");
        refused("/lobby?instance=0").is(4900, "no public instance 0");

        leave(ada);
        leave(bob);
        assertThat(nextLog()).isEqualTo("disposed EMPTY");
        refused(address).is(4900, "no public instance " + ada.instanceId);
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");
    }

    @Test
    void aRoomIsPrivateAndUnlisted() throws Exception {
        start(lobby().seats(2).roomsOnDemand());
        Visitor ada = join("Ada", "/lobby?room=+Caf%C3%A9+1");
        assertThat(ada.shared("room")).isEqualTo("Café 1");
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");
        refused("/lobby?instance=" + ada.instanceId).is(4900, "no public instance");
        assertThat(join("Cy").instanceId).isNotEqualTo(ada.instanceId);
        assertThat(join("Di", "/lobby?room=other").instanceId).isNotEqualTo(ada.instanceId);
        assertThat(join("Bob", "/lobby?room=CAFE%CC%81%201%C2%A0").instanceId).isEqualTo(ada.instanceId);
        refused("/lobby?room=caf%C3%A9+1").is(1013, "seats are taken");
    }

    @Test
    void aRoomsNameHas64CharactersAtMost() throws Exception {
        start(lobby().roomsOnDemand());
        assertThat(join("Ada", "/lobby?room=" + "%C3%A9".repeat(64)).shared("room"))
                .isEqualTo("é".repeat(64));
        connect("/lobby?room=x" + "%C3%A9".repeat(64)).closing().is(4900, "1 to 64 letters");
    }

    @Test
    void aGameWithoutRoomsOnDemandMakesNone() throws Exception {
        start(lobby());
        refused("/lobby?room=den").is(4900, "roomsOnDemand()");
    }

    @Test
    void maxInstancesCountsRoomsAndIsFreedByDisposal() throws Exception {
        start(lobby().seats(1).roomsOnDemand().maxInstances(2));
        join("Ada");
        Visitor bob = join("Bob", "/lobby?room=den");
        refused("/lobby").is(1013, "maxInstances of 2");
        refused("/lobby?room=other").is(1013, "maxInstances of 2");
        leave(bob);
        assertThat(nextLog()).isEqualTo("disposed EMPTY");
        assertThat(join("Cy", "/lobby?room=den").instanceId).isNotEqualTo(bob.instanceId);
    }

    @Test
    void gamesOnOneServerKeepTheirOwnInstances() throws Exception {
        Game slow = Game.builder("slow", Lobby.class, () -> new Lobby(log))
                .tickRate(10)
                .build();
        start(lobby(), Server.builder().game(slow));
        Visitor ada = join("Ada");
        schema = Bridge.get().model(slow).schema();
        messages = new PackedMessages(schema, Revision.ONE);
        Visitor bob = join("Bob", "/slow");
        assertPlaysOn(bob);
        assertPlaysOn(ada);
        assertThat(get("/slow/instances").body())
                .isEqualTo("[{\"id\":%d,\"players\":1,\"seats\":16}]".formatted(bob.instanceId));
    }

    @Test
    void aTickThatThrowsEndsOnlyItsOwnInstance() throws Exception {
        start(lobby().roomsOnDemand());
        List<Visitor> neighbours = new ArrayList<>();
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++)
            neighbours.add(join("Cy", "/lobby?room=" + i));
        join("Eve").send(messages.cmd("crash", Map.of())).closing().is(1011, "failed");
        for (Visitor neighbour : neighbours) assertPlaysOn(neighbour);
    }
}
