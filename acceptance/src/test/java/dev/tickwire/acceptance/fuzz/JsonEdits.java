package dev.tickwire.acceptance.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives a target JSON that is well formed and wrong, which changing bytes seldom does. Each four bytes of an input name a
 * place in the target's first seed, and what to put there: an odd value, or one from elsewhere in the seed.
 */
final class JsonEdits implements Target {
    private static final int MAX_EDITS = 8;
    private static final JsonNode ODD = JsonMapper.shared().readTree("""
            [null, true, false, 0, 1, -1, 0.5, 33, 255, 65536, 1000000, 2147483647, -2147483648, 4294967296, 1e308, 1e999,
             1e-320, 123456789012345678901234567890, "", ".", "a.b", "\\ud800", [], [null], [[]], {}]""");

    private final Target target;
    private final JsonNode valid;
    private final List<JsonPointer> places = new ArrayList<>();

    JsonEdits(Target target) {
        this.target = target;
        valid = JsonMapper.shared().readTree(target.seeds().get(0));
        collect(JsonPointer.empty());
    }

    private void collect(JsonPointer parent) {
        JsonNode node = valid.at(parent);
        List<JsonPointer> children = node.isArray()
                ? IntStream.range(0, node.size()).mapToObj(parent::appendIndex).toList()
                : node.propertyNames().stream().map(parent::appendProperty).toList();
        places.addAll(children);
        children.forEach(this::collect);
    }

    @Override
    public List<byte[]> seeds() {
        // It puts the first value in its own place.
        return List.of(new byte[] {0, 0, 0, 4});
    }

    @Override
    public boolean accepts(byte[] input) throws Exception {
        JsonNode edited = valid.deepCopy();
        ByteBuffer edits = ByteBuffer.wrap(input, 0, Math.min(input.length, MAX_EDITS * Integer.BYTES));
        while (edits.remaining() >= Integer.BYTES) {
            JsonPointer place = places.get(edits.getChar() % places.size());
            put(edited.at(place.head()), place.last(), valueFor(place, edits.getChar()));
        }
        return target.accepts(JsonMapper.shared().writeValueAsBytes(edited));
    }

    /** Returns null to remove what is there. A value that had the same key elsewhere is the likeliest to be taken. */
    private JsonNode valueFor(JsonPointer place, int choice) {
        int pick = choice / 8;
        if (choice % 8 == 0) return null;
        if (choice % 8 < 4) return ODD.get(pick % ODD.size()).deepCopy();
        List<JsonPointer> sources = choice % 8 == 4
                ? places
                : places.stream()
                        .filter(other -> other.last().equals(place.last()))
                        .toList();
        return valid.at(sources.get(pick % sources.size())).deepCopy();
    }

    private static void put(JsonNode parent, JsonPointer key, JsonNode value) {
        if (parent instanceof ObjectNode object) {
            if (value == null) object.remove(key.getMatchingProperty());
            else object.set(key.getMatchingProperty(), value);
        } else if (parent instanceof ArrayNode array && array.has(key.getMatchingIndex())) {
            if (value == null) array.remove(key.getMatchingIndex());
            else array.set(key.getMatchingIndex(), value);
        }
    }
}
