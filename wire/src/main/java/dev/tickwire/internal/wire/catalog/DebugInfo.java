package dev.tickwire.internal.wire.catalog;

import java.util.List;

/** A part of a DEBUG block: the server's cells, or the shape of a session's view. A point has x, y and z. */
public sealed interface DebugInfo {
    /** The sub-types. */
    int CELLS = 0x01;

    int GEOMETRY = 0x80;

    /** A view's flags. */
    int VIEW_COMPLETE = 1;

    int THREE_DIMENSIONAL = 2;

    /** Writes the content of its sub-block. */
    void write(ByteWriter out);

    /** The grid by which the server delivers views. A flat one is one cell deep. */
    record Cells(List<Double> origin, double side, List<Long> counts) implements DebugInfo {
        @Override
        public void write(ByteWriter out) {
            origin.forEach(out::f64);
            out.f64(side);
            counts.forEach(out::varu);
        }
    }

    record Sphere(int flags, List<Double> centre, double radius, double slack, int level, Window window)
            implements DebugInfo {
        static final int SHAPE = 0;

        @Override
        public void write(ByteWriter out) {
            out.u8(SHAPE);
            out.u8(flags);
            centre.forEach(out::f64);
            out.u32(CodecMath.encodeF32(radius));
            out.u32(CodecMath.encodeF32(slack));
            out.u8(level);
            window.write(out);
        }
    }

    /** A view of everything. Cells whose key is below the unsigned cursor are delivered. */
    record World(int flags, long cursor) implements DebugInfo {
        static final int SHAPE = 1;

        @Override
        public void write(ByteWriter out) {
            out.u8(SHAPE);
            out.u8(flags);
            out.u64(cursor);
        }
    }

    /** A client's own region. Its vertices have two or three axes, and a budget of zero is none. */
    record Region(int flags, int axes, List<List<Double>> vertices, long held, long budget, Window window)
            implements DebugInfo {
        static final int SHAPE = 2;

        @Override
        public void write(ByteWriter out) {
            out.u8(SHAPE);
            out.u8(flags);
            out.u8(axes);
            out.varu(vertices.size());
            vertices.forEach(vertex -> vertex.forEach(out::f64));
            out.varu(held);
            out.varu(budget);
            window.write(out);
        }
    }

    /** Which cells are delivered: counted from the lowest one, bit x of row {@code y + width * z}. */
    record Window(List<Integer> lowestCell, int width, List<Long> rows) {
        void write(ByteWriter out) {
            lowestCell.forEach(out::vari);
            out.u8(width);
            for (long row : rows) {
                for (int bit = 0; bit < width; bit += 8) out.fixed((int) (row >>> bit), 8);
            }
        }
    }
}
