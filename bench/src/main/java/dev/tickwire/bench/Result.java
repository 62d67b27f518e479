package dev.tickwire.bench;

import dev.tickwire.bench.scene.Scene;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A run's figures.
 *
 * @param costName {@code cpuUs} or {@code engineUs}
 * @param seconds what the updates were spread over
 */
record Result(
        Scene scene,
        String costName,
        Duration cost,
        double seconds,
        Meter.Reading reading,
        Memory memory,
        List<String> faults) {
    boolean isValid() {
        return faults.isEmpty() && reading.updates() > 0;
    }

    String toJson(String wire, String mode) {
        ObjectNode json = JsonMapper.shared().createObjectNode();
        return json.put("scene", scene.name())
                .put("wire", wire)
                .put("mode", mode)
                .put("viewers", scene.viewers())
                .put(costName, rounded(cost.toNanos() / 1000.0 / Math.max(1, reading.updates())))
                .put("bytes", rounded(reading.meanBytes()))
                .put("updatesPerS", rounded(reading.updates() / seconds / scene.viewers()))
                .put("p99GapMs", rounded(reading.p99GapMs()))
                .put("rssMb", rounded(memory.rssMb()))
                .put("liveHeapMb", rounded(memory.liveHeapMb()))
                .put("valid", isValid())
                .toString();
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
