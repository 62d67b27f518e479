package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandOffsTest {
    /** A letter is a round, which is behind if it is a capital, and a slash is a hand-off. */
    @ParameterizedTest
    @ValueSource(strings = {"a/b/a/", "AA/AA/a/", "ABCABC/ABCABC/A", "ABAb/a/"})
    void aThreadThatIsBehindHoldsTwoTicksOfEachRound(String story) {
        StringBuilder told = new StringBuilder();
        HandOffs handOffs = new HandOffs(() -> told.append('/'));
        story.replace("/", "").chars().forEach(letter -> {
            Object round = Character.toLowerCase(letter);
            handOffs.beforeRound(round);
            told.appendCodePoint(letter);
            handOffs.afterRound(round, Character.isUpperCase(letter));
        });
        assertThat(told).hasToString(story);
    }
}
