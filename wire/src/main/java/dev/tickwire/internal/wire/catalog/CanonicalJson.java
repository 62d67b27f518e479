package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tickwire.internal.wire.JsonFaults;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The one spelling of a catalog's JSON, on which its hash depends: ASCII, no spaces, and the shortest numbers. */
public final class CanonicalJson {
    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private CanonicalJson() {}

    /** Returns the 64-bit FNV-1a hash of a catalog's bytes. */
    public static long hash(byte[] json) {
        long hash = 0xcbf29ce484222325L;
        for (byte b : json) hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
        return hash;
    }

    /** Undoes what an editor or formatter did to a saved catalog, keeping every key in its place. */
    public static byte[] respell(byte[] json) {
        return write(parse(json));
    }

    static JsonNode parse(byte[] json) {
        try {
            return STRICT.readTree(Utf8.decode(json).replaceFirst("^\uFEFF", ""));
        } catch (JacksonException e) {
            throw ProtocolException.malformed(JsonFaults.describe("catalog", e));
        }
    }

    static byte[] write(JsonNode tree) {
        return text(tree).getBytes(US_ASCII);
    }

    private static String text(JsonNode node) {
        if (node.isObject()) {
            return node.propertyStream()
                    .map(entry -> string(entry.getKey()) + ":" + text(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (node.isArray())
            return node.valueStream().map(CanonicalJson::text).collect(Collectors.joining(",", "[", "]"));
        if (node.isString()) return string(node.stringValue());
        return node.isDouble() ? real(node.doubleValue()) : node.toString();
    }

    static String string(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            int shortEscape = "\\\b\t\n\f\r".indexOf(unit);
            if (shortEscape >= 0) out.append('\\').append("\\btnfr".charAt(shortEscape));
            else if (unit >= 0x20 && unit < 0x7f && "\"&'+<>`".indexOf(unit) < 0) out.append(unit);
            else out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(unit));
        }
        return out.append('"').toString();
    }

    /** JSON has no NaN or infinity, so those become strings, which the reader refuses with their place. */
    static String real(double value) {
        if (!Double.isFinite(value)) return string(Double.toString(value));
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        BigDecimal digits = shortest(Math.abs(value));
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent <= 16) return sign + digits.toPlainString();
        return sign
                + digits.scaleByPowerOfTen(-exponent).toPlainString()
                + String.format(Locale.ROOT, "E%+03d", exponent);
    }

    /** Before JDK 19, Double.toString may give a digit too many. Schubfach does so only where one digit would do. */
    private static BigDecimal shortest(double value) {
        BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true));
        BigDecimal oneDigit = digits.round(new MathContext(1));
        return (Double.parseDouble(oneDigit.toString()) == value ? oneDigit : digits).stripTrailingZeros();
    }
}
