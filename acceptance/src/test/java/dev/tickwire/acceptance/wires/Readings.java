package dev.tickwire.acceptance.wires;

import dev.tickwire.Catalog;
import dev.tickwire.Catalog.Codec;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A field for each codec that state can have, but for those of positions and references. */
@SuppressWarnings("ArrayRecordComponent")
record Readings(
        boolean lit,
        Sky sky,

        @Range(min = 0, max = 255) @Catalog(codec = Codec.U8) int u8,

        @Range(min = -128, max = 127) int i8,

        @Range(min = 0, max = 65_535) @Catalog(codec = Codec.U16) int u16,

        @Range(min = -30_000, max = 30_000) int i16,

        @Range(min = 0, max = Integer.MAX_VALUE) @Catalog(codec = Codec.U32) int u32,

        int i32,

        @Range(min = 0, max = 1_000_000) @Catalog(codec = Codec.VARU) int varu,

        @Catalog(codec = Codec.VARI) int vari,
        float f32,
        @Catalog(codec = Codec.F16) double f16,
        @Range(min = -40, max = 60, decimals = 2) double quant,

        @Range(min = 0, max = 1, decimals = 4) @Catalog(codec = Codec.UNORM, bits = 8) double unorm,

        @Range(min = -1, max = 1, decimals = 4) @Catalog(codec = Codec.SNORM, bits = 8) double snorm,

        @Sync(as = Sync.Role.ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) @Catalog(codec = Codec.ANGLE, bits = 8) double angle,

        @Range(min = 0, max = 500, decimals = 1) Vec2 pos2,
        @Range(min = -10, max = 500, decimals = 1) Vec3 pos3,
        @Range(min = -5, max = 5, decimals = 2) Vec2 vec2,
        @Range(min = -5, max = 5, decimals = 3) Vec3 vec3,
        Quat quat,
        @MaxSize(bytes = 24) String str,
        @MaxSize(bytes = 8) byte[] blob,
        @MaxSize(bytes = 4) @Catalog(codec = Codec.BYTES) byte[] bytes,
        @MaxSize(items = 3) List<Star> stars) {

    enum Sky {
        CLEAR,
        HAZY,
        OVERCAST
    }

    record Star(
            @MaxSize(bytes = 8) String name,
            @Range(min = -2, max = 7, decimals = 1) double magnitude) {}

    static Readings any(RandomGenerator random) {
        return new Readings(
                random.nextBoolean(),
                Sky.values()[random.nextInt(3)],
                random.nextInt(256),
                random.nextInt(-128, 128),
                random.nextInt(65_536),
                random.nextInt(-30_000, 30_000),
                random.nextInt(Integer.MAX_VALUE),
                random.nextInt(),
                random.nextInt(1_000_000),
                random.nextInt(),
                random.nextFloat(-1e9f, 1e9f),
                random.nextDouble(1, 60_000),
                random.nextDouble(-40, 60),
                random.nextDouble(),
                random.nextDouble(-1, 1),
                random.nextDouble(2 * Math.PI),
                new Vec2(random.nextDouble(500), random.nextDouble(500)),
                new Vec3(random.nextDouble(500), random.nextDouble(-10, 0), random.nextDouble(500)),
                new Vec2(random.nextDouble(-5, 5), random.nextDouble(-5, 5)),
                new Vec3(random.nextDouble(-5, 5), random.nextDouble(-5, 5), random.nextDouble(-5, 5)),
                new Quat(random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                        .normalized(),
                "né🚀" + random.nextInt(),
                bytes(random, random.nextInt(9)),
                bytes(random, 4),
                Stream.generate(() -> new Star("α" + random.nextInt(100), random.nextDouble(-2, 7)))
                        .limit(random.nextInt(4))
                        .toList());
    }

    private static byte[] bytes(RandomGenerator random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }
}
