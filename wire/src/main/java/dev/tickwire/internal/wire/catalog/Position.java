package dev.tickwire.internal.wire.catalog;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an archetype's position travels.
 *
 * @param moves true if it is sent as segments, and false if only once, on entering
 * @param vel null unless it moves by the linear model
 */
public record Position(
        boolean moves, CatalogCodec pos, @Nullable CatalogCodec vel, List<Axis> names) {
    /** The field in which a client shows one axis, rounded if it is whole. */
    public record Axis(String name, boolean whole) {}

    /** Names the axes x, y and z. */
    public Position(boolean moves, CatalogCodec pos, @Nullable CatalogCodec vel) {
        this(
                moves,
                pos,
                vel,
                Stream.of("x", "y", "z")
                        .limit(pos.kind().components())
                        .map(name -> new Axis(name, false))
                        .toList());
    }

    public int axes() {
        return pos.kind().components();
    }

    int encodeVelocity(double unitsPerTick, int axis) {
        CatalogCodec codec = requireNonNull(vel);
        return CodecMath.encodeVel(unitsPerTick, pos.step(axis), codec.quantaDiv(), codec.bits());
    }

    public double decodeVelocity(int code, int axis) {
        CatalogCodec codec = requireNonNull(vel);
        return CodecMath.decodeVel(code, pos.step(axis), codec.quantaDiv(), codec.bits());
    }

    /** Writes a segment, or an enter's position, leaving out what this kind of position doesn't send. */
    public void write(ByteWriter out, double[] position, double[] velocity, long t0, int epoch) {
        for (int axis = 0; axis < axes(); axis++) pos.writeCode(out, pos.encode(position[axis], axis));
        if (!moves) return;
        if (vel != null) {
            for (int axis = 0; axis < axes(); axis++) vel.writeCode(out, encodeVelocity(velocity[axis], axis));
        }
        out.u16(CodecMath.encodeTickLo(t0));
        out.u8(epoch & 0xff);
    }

    Segment read(ByteReader in, long frameTick) {
        double[] position = Values.readVector(pos, in);
        double[] velocity = new double[axes()];
        if (!moves) return new Segment(position, velocity, 0, 0);
        if (vel != null) {
            for (int axis = 0; axis < axes(); axis++) velocity[axis] = decodeVelocity(vel.readCode(in), axis);
        }
        return new Segment(position, velocity, CodecMath.decodeTickLo(in.u16(), frameTick), in.u8());
    }
}
