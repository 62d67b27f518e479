package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

/** What a close frame said. */
record Closing(int code, String reason) {
    void is(int expectedCode, String partOfReason) {
        assertThat(code).as("the code of %s", this).isEqualTo(expectedCode);
        assertThat(reason).contains(partOfReason);
    }
}
