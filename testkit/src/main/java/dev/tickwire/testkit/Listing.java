package dev.tickwire.testkit;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What {@code GET /<game>/instances} says of one instance. Its text is its JSON. */
public final class Listing {
    private final JsonNode json;

    private Listing(JsonNode json) {
        this.json = json;
    }

    static List<Listing> parse(String array) {
        return JsonMapper.shared()
                .readTree(array)
                .valueStream()
                .map(Listing::new)
                .toList();
    }

    /** Returns the instance's id. */
    public long id() {
        return json.path("id").asLong();
    }

    /** Returns how many seats are taken. */
    public int players() {
        return json.path("players").asInt();
    }

    /** Returns how many seats it has. */
    public int seats() {
        return json.path("seats").asInt();
    }

    /** Returns how many are watching. */
    public int spectators() {
        return json.path("spectators").asInt(0);
    }

    /** Returns its pool's key, if the game has pools. */
    public Optional<String> pool() {
        return json.optional("pool").map(JsonNode::asString);
    }

    /** Returns the game's metadata, if it has set any, read back from the JSON. */
    public <T extends Record> Optional<T> metadata(Class<T> type) {
        return json.optional("metadata").map(metadata -> JsonMapper.shared().treeToValue(metadata, type));
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
