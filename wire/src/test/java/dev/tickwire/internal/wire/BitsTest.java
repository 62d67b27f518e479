package dev.tickwire.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BitsTest {
    @Test
    void copiedRunsReadBackAtEveryAlignment() {
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < 2000; run++) {
            int[] widths = random.ints(random.nextInt(1, 150), 1, 33).toArray();
            long[] values = Arrays.stream(widths)
                    .mapToLong(width -> random.nextLong(1L << width))
                    .toArray();
            BitWriter source = new BitWriter();
            source.write(0xff, 8);
            for (int i = 0; i < widths.length; i++) source.write(values[i], widths[i]);
            source.pad();
            BitWriter out = new BitWriter();
            out.write(0, run % 8);

            out.copy(source, 1, Arrays.stream(widths).sum());

            BitReader in = new BitReader(out.toBytes());
            in.read(run % 8);
            assertThat(Arrays.stream(widths).mapToLong(in::read).toArray()).isEqualTo(values);
            assertThat(in.atEnd()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"0,0", "1,0", "2,1", "3,2", "4,2", "5,3", "256,8", "257,9", "4294967296,32"})
    void widthIsTheLogRoundedUp(long count, int width) {
        assertThat(BitWriter.width(count)).isEqualTo(width);
    }

    @ParameterizedTest
    @CsvSource({"Zoë,3,Zo", "Zoë,4,Zoë", "a😀,4,a", "a😀,5,a😀", "abc,0,''"})
    void textIsCutBetweenCodePoints(String text, int maxBytes, String kept) {
        assertThat(Utf8.decode(Utf8.encode(text, maxBytes))).isEqualTo(kept);
    }

    @Test
    void stepIsTheNearestDoubleToItsPowerOfTen() {
        for (int decimals = 0; decimals <= Codec.RangedNumber.MAX_DECIMALS; decimals++) {
            assertThat(Codec.RangedNumber.of(0, 0, decimals).step()).isEqualTo(Double.parseDouble("1e-" + decimals));
        }
    }

    @Test
    void piecesGiveTheSameBitsAsAWriteForEach() {
        Random random = new Random(5);
        BitWriter oneByOne = new BitWriter();
        BitWriter inRuns = new BitWriter();
        for (int run = 0; run < 200; run++) {
            long[] pieces = new long[random.nextInt(100)];
            for (int i = 0; i < pieces.length; i++) {
                int widthBits = random.nextInt(1, BitWriter.MAX_WIDTH_BITS + 1);
                long value = random.nextLong() >>> (Long.SIZE - widthBits);
                pieces[i] = BitWriter.piece(value, widthBits);
                oneByOne.write(value, widthBits);
            }
            inRuns.writePieces(pieces, pieces.length);
            oneByOne.write(5, 3);
            inRuns.write(5, 3);
        }

        assertThat(inRuns.toBytes()).isEqualTo(oneByOne.toBytes());
    }
}
