package dev.tickwire.server;

import static dev.tickwire.server.CatalogVisitor.PONG;
import static dev.tickwire.server.SpecBytes.commands;
import static dev.tickwire.server.SpecBytes.ping;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.Tick;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sockets")
class InboundBudgetTest extends ServerFixture {
    /** So slow a refill that the bucket is, in effect, one message limit of 1,024 bytes. */
    private void startWithNoRefill() {
        start(lobby(), Server.builder().inboundBytesPerSecond(1));
    }

    /** Returns a message of 6 bytes and 7 for each command. */
    private static byte[] adds(int firstSeq, int count) {
        return commands(IntStream.range(firstSeq, firstSeq + count)
                .mapToObj(seq -> SpecBytes.add(seq, 1))
                .toArray(byte[][]::new));
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void aMessageOverTheBudgetIsRefusedWholeAndCostsNothing(Via via) throws Exception {
        startWithNoRefill();
        CatalogVisitor ada = join("Ada", via).send(adds(1, 100), adds(101, 60), adds(161, 40));

        assertThat(ada.untilConsumed(200).mine("total")).isEqualTo(140L);
        assertThat(ada.refusals)
                .isEqualTo(IntStream.rangeClosed(101, 160)
                        .mapToObj(seq -> new Tick.Ack(seq, 1))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(Via.class)
    void pingsDrainTheBudgetButAreNeverRefused(Via via) throws Exception {
        startWithNoRefill();
        CatalogVisitor ada = join("Ada", via);
        ada.send(Collections.nCopies(120, ping(1, 0)).toArray(byte[][]::new)).send(adds(1, 10), ping(2, 0));

        while (ada.await(PONG).getInt() != 2) {}
        assertThat(ada.untilConsumed(10).mine("total")).isEqualTo(0L);
        assertThat(ada.refusals).hasSize(10);
    }

    @Test
    void stayingOverTheBudgetEndsIn1008() throws Exception {
        startWithNoRefill();
        Visitor bob = join("Bob");
        List<CatalogVisitor> abusers = List.of(join("Eve", Via.WEBSOCKET), join("Mal", Via.TCP));
        for (int seq = 1; log.size() < abusers.size(); seq += 20) {
            assertThat(seq).as("the commands sent").isLessThan(5000);
            for (CatalogVisitor abuser : abusers) abuser.send(adds(seq, 20));
            long next = bob.mirror.tick() + 5;
            bob.until(() -> bob.mirror.tick() >= next);
        }
        for (CatalogVisitor abuser : abusers) assertThat(abuser.kicked().code()).isEqualTo(1008);
        assertPlaysOn(bob);
    }

    @Test
    void thePackedWireHasTheSameBudget() throws Exception {
        startWithNoRefill();
        Visitor ada = join("Ada");
        byte[] add = add(1);
        int affordable = 1024 / add.length;
        for (int i = 0; i < affordable + 20; i++) ada.send(add);
        ada.leave();
        String departure = nextLog();
        assertThat(Integer.parseInt(departure.substring("Ada LEFT with ".length())))
                .isBetween(affordable, affordable + 5);
    }
}
