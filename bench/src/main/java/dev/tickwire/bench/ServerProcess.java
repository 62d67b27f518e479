package dev.tickwire.bench;

import dev.tickwire.bench.SceneServer.Question;
import dev.tickwire.bench.scene.Sighting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Starts a {@link SceneServer} in a JVM of its own, and asks it questions. */
final class ServerProcess implements AutoCloseable {
    private final Child child;

    ServerProcess(Jvm jvm, SceneServer.Order order) throws IOException {
        child = new Child(jvm, SceneServer.class, List.of(JsonMapper.shared().writeValueAsString(order)));
    }

    int port() throws IOException {
        return Integer.parseInt(ask(Question.PORT));
    }

    /** Returns its user and system time so far. */
    Duration cpuTime() {
        return child.cpuTime();
    }

    void startProfile() throws IOException {
        ask(Question.START_PROFILE);
    }

    void stopProfile() throws IOException {
        ask(Question.STOP_PROFILE);
    }

    Memory memory() throws IOException {
        return JsonMapper.shared().readValue(ask(Question.MEMORY), Memory.class);
    }

    List<List<Sighting>> freeze() throws IOException {
        return JsonMapper.shared().readValue(ask(Question.FREEZE), new TypeReference<List<List<Sighting>>>() {});
    }

    List<Integer> playersAtTables() throws IOException {
        return JsonMapper.shared().readValue(ask(Question.PLAYERS_AT_TABLES), new TypeReference<List<Integer>>() {});
    }

    @Override
    public void close() {
        child.close();
    }

    private String ask(Question question) throws IOException {
        child.tell(question.name());
        return child.nextAnswer();
    }
}
