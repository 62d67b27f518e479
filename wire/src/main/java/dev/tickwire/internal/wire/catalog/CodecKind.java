package dev.tickwire.internal.wire.catalog;

import java.util.List;
import java.util.stream.Stream;

/** The codecs that this version knows, and {@link #UNKNOWN} for any other. */
public enum CodecKind {
    BOOL("bool", 1),
    BITS("bits", 1),
    U8("u8", 1),
    I8("i8", 1),
    U16("u16", 1),
    I16("i16", 1),
    U32("u32", 1),
    I32("i32", 1),
    VARU("varu", 1),
    VARI("vari", 1),
    ENTITY_REF("entityRef", 1),
    TICK_LO("tickLo", 1),
    F32("f32", 1),
    F16("f16", 1),
    QUANT("quant", 1),
    POS2("pos2", 2),
    POS3("pos3", 3),
    VEC2("vec2", 2),
    VEC3("vec3", 3),
    VEL2("vel2", 2),
    VEL3("vel3", 3),
    UNORM("unorm", 1),
    SNORM("snorm", 1),
    ANGLE("angle", 1),
    QUAT3("quat3", 4),
    STR("str", 0),
    BLOB("blob", 0),
    BYTES("bytes", 0),
    LIST("list", 0),
    UNKNOWN("", 0);

    private final String tag;
    private final int components;

    CodecKind(String tag, int components) {
        this.tag = tag;
        this.components = components;
    }

    static CodecKind of(String tag) {
        return Stream.of(values())
                .filter(kind -> kind.tag.equals(tag))
                .findAny()
                .orElse(UNKNOWN);
    }

    /** Returns its {@code t} in a catalog. */
    String tag() {
        return tag;
    }

    /** Returns how many numbers make one value, or zero if a value is not numbers. */
    public int components() {
        return components;
    }

    /** Tells whether it travels in its section's pack. */
    boolean isPacked() {
        return this == BOOL || this == BITS;
    }

    public boolean isInteger() {
        return switch (this) {
            case BITS, U8, I8, U16, I16, U32, I32, VARU, VARI, ENTITY_REF, TICK_LO -> true;
            default -> false;
        };
    }

    /** Returns the keys that its declaration may have besides {@code t}. */
    List<String> parameters() {
        return switch (this) {
            case BITS, BYTES -> List.of("n");
            case QUANT, POS2, POS3 -> List.of("bits", "min", "max");
            case VEC2, VEC3 -> List.of("bits", "scale");
            case VEL2, VEL3 -> List.of("bits", "quantaDiv");
            case UNORM, SNORM, ANGLE -> List.of("bits");
            case STR, BLOB -> List.of("maxBytes");
            case LIST -> List.of("of", "minCount", "maxCount");
            case UNKNOWN -> List.of("fixedBytes");
            default -> List.of();
        };
    }
}
