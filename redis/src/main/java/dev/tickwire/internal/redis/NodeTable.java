package dev.tickwire.internal.redis;

import dev.tickwire.internal.cluster.Node;
import dev.tickwire.internal.cluster.PublicUrl;
import dev.tickwire.internal.http.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The nodes, as Redis last listed them. It goes on leading clients back to their seats while Redis is away. */
final class NodeTable {
    static final NodeTable EMPTY = new NodeTable(List.of(), Map.of());

    /** As Redis has them, to be given back to one that has lost them. */
    final List<JsonNode> records;

    final List<Node> nodes;

    private final Map<String, Node> byId;
    private final Set<Origin> origins;

    private NodeTable(List<JsonNode> records, Map<String, Node> byId) {
        this.records = records;
        this.byId = byId;
        // A node that is registering again has two records.
        Map<String, Node> byUrl = new TreeMap<>();
        for (Node node : byId.values()) {
            byUrl.merge(node.url().text(), node, (one, other) -> one.state() == Node.State.LATE ? other : one);
        }
        nodes = List.copyOf(byUrl.values());
        origins = nodes.stream().map(node -> node.url().origin()).collect(Collectors.toSet());
    }

    /** Reads what nodes.lua gives. */
    static NodeTable of(JsonNode answer, PublicUrl self) {
        List<JsonNode> records = new ArrayList<>();
        Map<String, Node> byId = new HashMap<>();
        for (JsonNode line : answer.path("nodes")) {
            JsonNode record = line.path("record");
            records.add(record);
            byId.put(
                    record.path("id").asString(),
                    read(record, line.path("isLate").asBoolean(), self));
        }
        return new NodeTable(records, byId);
    }

    private static Node read(JsonNode record, boolean isLate, PublicUrl self) {
        PublicUrl url = new PublicUrl(record.path("url").asString());
        Status status = JsonMapper.shared().treeToValue(record.path("status"), Status.class);
        List<Node.Hosted> games = new TreeMap<>(status.games())
                .entrySet().stream()
                        .map(game ->
                                new Node.Hosted(game.getKey(), game.getValue().schema()))
                        .toList();
        return new Node(
                url,
                record.path("slot").asInt(),
                url.equals(self),
                stateOf(status, isLate),
                status.load(),
                status.players(),
                status.instances(),
                games);
    }

    private static Node.State stateOf(Status status, boolean isLate) {
        if (isLate) return Node.State.LATE;
        if (status.isDraining()) return Node.State.DRAINING;
        return status.hasRoom() ? Node.State.UP : Node.State.FULL;
    }

    Optional<Node> otherInSlot(int slot) {
        return nodes.stream()
                .filter(node -> node.slot() == slot && !node.isSelf())
                .findFirst();
    }

    /** Returns the least loaded of those that have a version of a game, and are neither late nor draining. */
    Optional<Node> hosting(Node.Hosted game) {
        return nodes.stream()
                .filter(node -> isOpen(node) && node.games().contains(game))
                .min(Comparator.comparing(Node::state).thenComparingLong(Node::players));
    }

    /** Tells whether the instances of a registration are to be listed. */
    boolean lists(String id) {
        Node node = byId.get(id);
        return node != null && isOpen(node);
    }

    boolean hasNodeAt(Origin origin) {
        return origins.contains(origin);
    }

    private static boolean isOpen(Node node) {
        return node.state() == Node.State.UP || node.state() == Node.State.FULL;
    }
}
