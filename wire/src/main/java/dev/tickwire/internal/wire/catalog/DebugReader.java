package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a DEBUG block, passing over the sub-types and shapes that it doesn't know. */
final class DebugReader {
    private static final int MAX_VERTICES = 16;
    private static final int MAX_WINDOW_ROWS = 196;

    private DebugReader() {}

    static Tick.Debug read(ByteReader block) {
        List<DebugInfo> parts = new ArrayList<>();
        while (!block.atEnd()) {
            int subType = block.u8();
            ByteReader in = block.block();
            DebugInfo part = switch (subType) {
                case DebugInfo.CELLS -> new DebugInfo.Cells(times(3, in::f64), in.f64(), times(3, in::varu));
                case DebugInfo.GEOMETRY -> geometry(in.u8(), in.u8(), in);
                default -> null;
            };
            if (part == null) continue;
            in.expectEnd();
            parts.add(part);
        }
        return new Tick.Debug(parts);
    }

    private static @Nullable DebugInfo geometry(int shape, int flags, ByteReader in) {
        return switch (shape) {
            case DebugInfo.Sphere.SHAPE ->
                new DebugInfo.Sphere(flags, times(3, in::f64), f32(in), f32(in), in.u8(), window(flags, in));
            case DebugInfo.World.SHAPE -> new DebugInfo.World(flags, in.u64());
            case DebugInfo.Region.SHAPE -> region(flags, in);
            default -> null;
        };
    }

    private static DebugInfo.Region region(int flags, ByteReader in) {
        int axes = in.u8();
        long count = in.varu();
        if (axes < 2 || axes > 3 || count > MAX_VERTICES) {
            throw ProtocolException.malformed("a region can't have %d axes and %d vertices".formatted(axes, count));
        }
        List<List<Double>> vertices = times((int) count, () -> times(axes, in::f64));
        return new DebugInfo.Region(flags, axes, vertices, in.varu(), in.varu(), window(flags, in));
    }

    private static DebugInfo.Window window(int flags, ByteReader in) {
        List<Integer> lowestCell = times(3, in::vari);
        int width = in.u8();
        int rows = (flags & DebugInfo.THREE_DIMENSIONAL) == 0 ? width : width * width;
        if (width > Long.SIZE || rows > MAX_WINDOW_ROWS) {
            throw ProtocolException.malformed("a window of %d rows of %d cells is too large".formatted(rows, width));
        }
        return new DebugInfo.Window(lowestCell, width, times(rows, () -> {
            long row = 0;
            for (int bit = 0; bit < width; bit += 8) row |= (long) in.u8() << bit;
            return row;
        }));
    }

    private static double f32(ByteReader in) {
        return CodecMath.decodeF32(in.fixed(32));
    }

    private static <T> List<T> times(int count, Supplier<T> read) {
        return IntStream.range(0, count).mapToObj(i -> read.get()).toList();
    }
}
