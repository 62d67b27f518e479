package dev.tickwire.acceptance.fuzz;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.internal.cli.DecodeTarget;
import dev.tickwire.internal.client.TcpReaderTarget;
import dev.tickwire.internal.server.RequestTarget;
import dev.tickwire.internal.transport.FramingTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Every target, with what it may allocate. An input's first byte is its place here, so new ones go at the end. */
enum Parser {
    WEBSOCKET_FRAMES(64, 400, scratch -> new FramingTarget(false)),
    TCP_FRAMES(64, 400, scratch -> new FramingTarget(true)),
    HTTP_REQUEST(512, 400, RequestTarget::new),
    FORWARDED_FOR(64, 400, scratch -> new ForwardedTarget()),
    JWT(256, 400, scratch -> new JwtTarget()),
    PACKED_SESSION(2048, 2000, scratch -> new SessionTarget(false)),
    CATALOG_SESSION(2048, 2000, scratch -> new SessionTarget(true)),
    JOIN_PAYLOAD(2048, 2000, scratch -> SessionTarget.ofPayloads()),
    PACKED_1_CLIENT(512, 8000, scratch -> new ClientTarget(Speech.PACKED_1)),
    PACKED_2_CLIENT(512, 8000, scratch -> new ClientTarget(Speech.PACKED_2)),
    CATALOG_CLIENT(512, 8000, scratch -> new ClientTarget(Speech.CATALOG)),
    TCP_CLIENT(256, 400, scratch -> new TcpReaderTarget()),
    ADDRESS(64, 400, scratch -> new AddressTarget()),
    SCHEMA_TEXT(2048, 400, scratch -> new TablesTarget(false)),
    SCHEMA_VALUES(4096, 0, scratch -> new JsonEdits(new TablesTarget(false))),
    CATALOG_TEXT(2048, 400, scratch -> new TablesTarget(true)),
    CATALOG_VALUES(4096, 0, scratch -> new JsonEdits(new TablesTarget(true))),
    DECODE_PACKED(2048, 8000, scratch -> new DecodeTarget(false, scratch)),
    DECODE_CATALOG(2048, 8000, scratch -> new DecodeTarget(true, scratch));

    interface Maker {
        Target make(Path scratch) throws IOException;
    }

    @SuppressWarnings("ImmutableEnumChecker") // None of them holds anything.
    final Maker maker;

    private final int fixedKiB;
    private final int perByte;

    /** @param fixedKiB covers what any input costs, such as making an instance and ticking it */
    Parser(int fixedKiB, int perByte, Maker maker) {
        this.fixedKiB = fixedKiB;
        this.perByte = perByte;
        this.maker = maker;
    }

    long allowedBytes(int inputBytes) {
        return fixedKiB * 1024L + (long) perByte * inputBytes;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
