package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Axis;
import dev.tickwire.internal.model.Formula;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Tuning;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How one type's position is coded, and how far off a client may have it. */
final class Placement {
    /** A moving position is this much finer than declared, so that a line from it can stay within half a step for long. */
    private static final int SPARE_BITS = 3;

    /** With no declared top speed, a velocity has room to cross the whole range in this time. */
    private static final int CROSSING_SECONDS = 4;

    private static final int HEARTBEAT_SECONDS = 5;
    private static final double UNRANGED_TOLERANCE = 0.05;

    /** The top speed of a formula with no range. Room for more would leave its velocity too coarse to stay true. */
    private static final int UNRANGED_STEPS_PER_TICK = (1 << 19) - 1;

    /** Just under a half, so that an int rounds to what it is. */
    private static final double TOLERANCE_STEPS = 0.499;

    final Position position;
    final Lane[] lanes;
    final long heartbeatTicks;

    /** A faster step is a teleport. It is infinite unless the game declares it. */
    final double maxUnitsPerTick;

    /** One axis, with the figures that a catalog's reader works out for it. */
    record Lane(Axis axis, double min, double max, double step, double tolerance, double fastestPerTick) {
        double read(Object source) {
            return clamp(axis.read(source));
        }

        double clamp(double value) {
            if (Double.isNaN(value)) return axis.isRanged() ? min : 0;
            return value < min ? min : Math.min(value, max);
        }
    }

    Placement(ObjectModel.Position declared, int tickRate) {
        List<Axis> axes = declared.axes();
        Tuning tuning = declared.x().field().tuning();
        Formula formula = declared.formula();
        boolean moves =
                formula != null || axes.stream().anyMatch(axis -> !axis.field().once());
        CatalogCodec pos = formula != null ? widePos(axes) : pos(axes, moves ? SPARE_BITS : 0);
        heartbeatTicks = (long) HEARTBEAT_SECONDS * tickRate;
        maxUnitsPerTick = tuning.maxSpeed() > 0 ? tuning.maxSpeed() / tickRate : Double.POSITIVE_INFINITY;

        double widest =
                axes.stream().mapToDouble(axis -> axis.max() - axis.min()).max().orElseThrow();
        double finestStep =
                IntStream.range(0, axes.size()).mapToDouble(pos::step).min().orElseThrow();
        double fastestPerTick = tuning.maxSpeed() > 0 ? maxUnitsPerTick : widest / CROSSING_SECONDS / tickRate;
        CatalogCodec vel = null;
        double reach = Math.min(widest, finestStep * UNRANGED_STEPS_PER_TICK);
        if (formula != null) vel = finestVel(axes.size(), fastestPerTick(formula, reach) / finestStep);
        else if (moves) vel = vel(axes.size(), fastestPerTick / finestStep);
        position = new Position(
                moves,
                pos,
                vel,
                axes.stream()
                        .map(axis -> new Position.Axis(axis.field().name(), axis.isWhole()))
                        .toList());
        lanes = new Lane[axes.size()];
        Arrays.setAll(lanes, i -> {
            Axis axis = axes.get(i);
            double usual = axis.isRanged() || axis.isWhole() ? axis.step() * TOLERANCE_STEPS : UNRANGED_TOLERANCE;
            return new Lane(
                    axis,
                    formula == null ? axis.min() : pos.min().get(i),
                    formula == null ? axis.max() : pos.max().get(i),
                    pos.step(i),
                    tuning.tolerance() > 0 ? tuning.tolerance() : usual,
                    moves
                            ? position.decodeVelocity(
                                    limit(requireNonNull(position.vel()).bits()), i)
                            : 0);
        });
    }

    private static CatalogCodec pos(List<Axis> axes, int spareBits) {
        int widestBits = axes.stream()
                .mapToInt(axis -> BitWriter.width(axis.steps()))
                .max()
                .orElseThrow();
        int bits = NumberCarrier.wholeBytes(Math.min(Integer.SIZE, widestBits + spareBits));
        List<Double> ends = axes.stream()
                .map(axis ->
                        axis.min() + Math.scalb(axis.step(), Math.max(bits - spareBits, BitWriter.width(axis.steps()))))
                .toList();
        return CatalogCodec.bounded(bits, axes.stream().map(Axis::min).toList(), ends);
    }

    /** A formula can take an object far past its range, and its segment may have to start afresh there. */
    private static CatalogCodec widePos(List<Axis> axes) {
        List<Double> starts = new ArrayList<>();
        List<Double> ends = new ArrayList<>();
        for (Axis axis : axes) {
            long steps = 1L << Math.max(Integer.SIZE - SPARE_BITS, BitWriter.width(axis.steps()));
            double start = axis.min() - (double) ((steps - axis.steps()) >> 1) * axis.step();
            starts.add(start);
            ends.add(start + (double) steps * axis.step());
        }
        return CatalogCodec.bounded(Integer.SIZE, starts, ends);
    }

    /** Takes the fewest bits, and then the finest velocities. Coarser ones than these would drift off within a second. */
    private static CatalogCodec vel(int axes, double fastestSteps) {
        for (int bits = 16; bits <= Integer.SIZE; bits += 8) {
            for (int quantaDiv = 16; quantaDiv >= 4; quantaDiv /= 2) {
                if (Math.ceil(fastestSteps * quantaDiv) <= limit(bits)) return CatalogCodec.vel(axes, bits, quantaDiv);
            }
        }
        return CatalogCodec.vel(axes, Integer.SIZE, 4);
    }

    /** A formula's segment must stay true for thousands of ticks. */
    private static CatalogCodec finestVel(int axes, double fastestSteps) {
        int quantaDiv = (int) Math.max(1, Math.min(1 << 30, limit(Integer.SIZE) / fastestSteps));
        return CatalogCodec.vel(axes, Integer.SIZE, Integer.highestOneBit(quantaDiv));
    }

    /** A velocity with no range has room to go so far in a tick. */
    private static double fastestPerTick(Formula formula, double reach) {
        return formula.velocities().stream()
                .mapToDouble(axis -> axis.isRanged() ? Math.max(-axis.min(), axis.max()) / formula.tickRate() : reach)
                .max()
                .orElseThrow();
    }

    private static int limit(int bits) {
        return (int) ((1L << (bits - 1)) - 1);
    }
}
