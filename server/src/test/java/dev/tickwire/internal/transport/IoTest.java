package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The build runs the socket tests twice, the second time with Netty's native code turned off. */
@Tag("sockets")
class IoTest {
    @Test
    void nativeCodeIsUsedWhereItIsShipped() {
        boolean shipped = Set.of("amd64", "x86_64", "aarch64").contains(System.getProperty("os.arch"));
        Io expected = !shipped || Boolean.getBoolean("io.netty.transport.noNative")
                ? Io.NIO
                : Map.of("Linux", Io.EPOLL, "Mac OS X", Io.KQUEUE).getOrDefault(System.getProperty("os.name"), Io.NIO);
        assertThat(Io.best()).isEqualTo(expected);
    }
}
