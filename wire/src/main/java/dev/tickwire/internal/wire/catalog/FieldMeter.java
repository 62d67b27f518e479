package dev.tickwire.internal.wire.catalog;

/** Is told what each field of a TICK takes. A position is shared evenly among its axes. */
public interface FieldMeter {
    void charge(String type, String field, double bits);
}
