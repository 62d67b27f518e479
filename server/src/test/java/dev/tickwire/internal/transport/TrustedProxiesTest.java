package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustedProxiesTest {
    private final TrustedProxies proxies = TrustedProxies.NONE.and("10.0.0.0/8").and(" fd00::1 ");

    private static InetAddress at(String address) {
        return NetUtil.createInetAddressFromIpAddressString(address);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.1    | 203.0.113.5                       | 203.0.113.5
            10.0.0.1    | 127.0.0.1, 203.0.113.5            | 203.0.113.5
            10.0.0.1    | 10.9.9.9, 203.0.113.5, 10.0.0.2   | 203.0.113.5
            fd00::1     | 203.0.113.5:4711                  | 203.0.113.5
            10.0.0.1    | [2001:db8::5]:4711                | 2001:db8::5
            10.0.0.1    | 2001:db8::5                       | 2001:db8::5
            10.0.0.1    | ::ffff:203.0.113.5                | 203.0.113.5
            10.0.0.1    | 203.0.113.5, unknown              | 10.0.0.1
            10.0.0.1    | localhost                         | 10.0.0.1
            10.0.0.1    | ''                                | 10.0.0.1
            203.0.113.9 | 203.0.113.5                       | 203.0.113.9
            """)
    void theClientIsTheLastHopThatIsNoTrustedProxy(String peer, String forwardedFor, String client) {
        assertThat(proxies.clientOf(at(peer), List.of(forwardedFor))).isEqualTo(at(client));
    }

    @Test
    void aLineThatAClientSentComesBeforeTheProxys() {
        assertThat(proxies.clientOf(at("10.0.0.1"), List.of("127.0.0.1", "203.0.113.5")))
                .isEqualTo(at("203.0.113.5"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost", "10.0.0.0/33", "10.0.0.0/", "*", "10.0.0"})
    void whatIsNoAddressNamesItsFix(String range) {
        assertThatThrownBy(() -> proxies.and(range)).hasMessageContaining("such as 10.0.0.0/8");
    }
}
