package dev.tickwire.redis;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects: a cluster's terms are checked as they are given. */
class RedisTest {
    private static final String REDIS = "redis://127.0.0.1";
    private static final String NODE = "https://node-1.example";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "user:hunter2@127.0.0.1:6379",
                "http://:hunter2@127.0.0.1",
                "redis://",
                "redis://:hunter2 @127.0.0.1",
                "redis://:hunter2%@127.0.0.1",
                "redis://:hunter2@127.0.0.1/first",
                "redis://:hunter2@127.0.0.1:99999",
                "redis-sentinel://:hunter2@127.0.0.1:26379"
            })
    void anUnfitRedisUrlIsRefusedAndNotRepeated(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Redis.cluster(url, NODE))
                .withMessageStartingWith("Redis's URL")
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            node-1.example:7777               | doesn't begin with http://
            redis://:hunter2@127.0.0.1        | doesn't begin with http://
            https://me:hunter2@node-1.example | has a user in it
            https://node 1                    | is not a URL
            https://node-1.example:70000      | has no valid host and port
            http://0.0.0.0:7777               | is an address to listen on
            https://node-1.example/?room=den  | goes on after its path
            """)
    void anUnfitPublicUrlIsRefusedWithItsFault(String url, String fault) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Redis.cluster(REDIS, url))
                .withMessageContaining(fault)
                .withMessageNotContaining("hunter2");
    }

    @Test
    void aPublicUrlMustFitInACloseFrame() {
        String longest = NODE + "/" + "a".repeat(122 - NODE.length());
        assertThatNoException().isThrownBy(() -> Redis.cluster(REDIS, longest));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Redis.cluster(REDIS, longest + "a"))
                .withMessageContaining("123 bytes");
    }

    @Test
    void urlsMayEndAsALineOfAFileDoes() {
        assertThatNoException().isThrownBy(() -> Redis.cluster(REDIS + "\r\n", " " + NODE + "/\n"));
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 999, 3_600_001})
    void aLeaseIsFromASecondToAnHour(long millis) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Redis.cluster(REDIS, NODE).lease(Duration.ofMillis(millis)))
                .withMessageContaining("from a second to an hour");
    }
}
