package dev.tickwire.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.examples.arena.Arena;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.server.ClientModule;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ClientSizeTest {
    @Test
    void theArenasPackedClientIsAtMost15000BytesWithGzip() throws IOException {
        Game arena = Arena.game();
        String served = ClientModule.source(Bridge.get().model(arena).schema());
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(served.getBytes(UTF_8));
        }
        System.out.printf("client.js has %d bytes, and %d with gzip%n", served.length(), zipped.size());
        assertThat(zipped.size()).isLessThanOrEqualTo(15_000);
    }
}
