package dev.tickwire.bench;

import dev.tickwire.bench.scene.Scene;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A run's figures.
 *
 * @param costs the figures that only this kind of run has, by their names in the JSON
 * @param seconds what the updates were spread over
 */
record Result(
        Scene scene,
        Map<String, Double> costs,
        double seconds,
        Meter.Reading reading,
        Memory memory,
        List<String> faults) {
    boolean isValid() {
        return faults.isEmpty() && (reading.updates() > 0 || scene.isIdle());
    }

    String toJson(String wire, String mode, List<String> jvmFlags) {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("scene", scene.name())
                .put("wire", wire)
                .put("mode", mode)
                .put("instances", scene.instances())
                .put("viewers", scene.viewers());
        new TreeMap<>(costs).forEach((name, cost) -> json.put(name, rounded(cost)));
        return json.put("bytes", rounded(reading.meanBytes()))
                .put("updatesPerS", rounded(reading.updates() / seconds / Math.max(1, scene.viewers())))
                .put("p99GapMs", rounded(reading.p99GapMs()))
                .put("rssMb", rounded(memory.rssMb()))
                .put("liveHeapMb", rounded(memory.liveHeapMb()))
                .put("runtime", "Java " + System.getProperty("java.version"))
                .put("flags", String.join(" ", jvmFlags))
                .put("valid", isValid())
                .toString();
    }

    private static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
