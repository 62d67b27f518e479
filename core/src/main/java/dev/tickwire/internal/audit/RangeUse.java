package dev.tickwire.internal.audit;

import org.jspecify.annotations.Nullable;

/** What one number or length has been, beside what it was declared to be. */
public final class RangeUse {
    private final String path;
    private final String of;
    private final @Nullable Span declared;
    private final double slack;
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;
    private long samples;
    private long clamped;

    public record Span(double min, double max) {}

    public record Report(
            String path,
            String of,
            @Nullable Span declared,
            @Nullable Span used,
            long samples,
            long clamped) {}

    /** @param slack how far past the range a value may be, and be sent no worse than any other is rounded */
    RangeUse(String path, String of, @Nullable Span declared, double slack) {
        this.path = path;
        this.of = of;
        this.declared = declared;
        this.slack = slack;
    }

    void note(double value) {
        samples++;
        if (!Double.isFinite(value)) {
            clamped++;
            return;
        }
        least = Math.min(least, value);
        most = Math.max(most, value);
        if (declared != null && (value < declared.min - slack || value > declared.max + slack)) clamped++;
    }

    Report report() {
        return new Report(path, of, declared, least > most ? null : new Span(least, most), samples, clamped);
    }
}
