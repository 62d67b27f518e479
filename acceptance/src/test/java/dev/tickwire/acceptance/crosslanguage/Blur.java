package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.crosslanguage.Type.Bytes;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Tuned;
import java.util.Arrays;

/** What a codec that a field asks for does to the value that the packed wire would give. */
final class Blur {
    private static final double LARGEST_F16 = 65_504;

    private Blur() {}

    static Object of(Tuned type, Object plain) {
        if (type.plain() instanceof Bytes fixed) return Plain.of(Arrays.copyOf(Plain.bytes(plain), fixed.maxBytes()));
        if (!(type.plain() instanceof Real real)) return plain;
        double value = type.codec().equals("F16")
                ? Math.max(-LARGEST_F16, Math.min(LARGEST_F16, (Double) plain))
                : (Double) plain;
        double halfStep = switch (type.codec()) {
            case "F16" -> Math.max(0x1p-25, Math.abs(value) * 0x1.001p-11);
            case "F32" -> Math.abs(value) * 0x1p-24;
            case "UNORM" -> 0.5 / (Math.scalb(1.0, type.bits()) - 1);
            case "SNORM" -> 0.5 / (Math.scalb(1.0, type.bits() - 1) - 1);
            default -> Math.PI / Math.scalb(1.0, type.bits());
        };
        // The reader rounds to the declared decimals again, which undoes a small error and may add to a large one.
        double declared = real.range() == null ? 0 : Oracle.step(real.range()) / 2;
        if (halfStep < declared && !real.isAngle()) return value;
        return new Expected.Near(value, halfStep + declared, real.isAngle() ? 2 * Math.PI : 0);
    }
}
