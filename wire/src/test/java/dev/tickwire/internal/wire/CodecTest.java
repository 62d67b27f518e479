package dev.tickwire.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CodecTest {
    /** A final field that holds a list can still change, and would be sent only once if this missed it. */
    @Test
    void aListIsFoundAtAnyDepthAndSoAreItsItems() {
        Codec list = new Codec.ListOf(new Codec.Bool(), 3);
        Codec record = new Codec.RecordOf(List.of(new Field("flags", list)));

        assertThat(List.of(list, record))
                .allMatch(codec -> codec.contains(Codec.ListOf.class) && codec.contains(Codec.Bool.class))
                .noneMatch(codec -> codec.contains(Codec.Ref.class));
    }
}
