package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharedAnswerTest {
    private final Queue<Runnable> pool = new ArrayDeque<>();
    private final List<CompletableFuture<byte[]>> latecomers = new ArrayList<>();
    private final SharedAnswer answer = new SharedAnswer(this::work);
    private byte runs;

    private byte[] work() {
        for (int i = 0; runs == 0 && i < 100; i++) latecomers.add(answer.ask(pool::add));
        assertThat(pool).as("work beside this").isEmpty();
        return new byte[] {++runs};
    }

    @Test
    void allWhoAskWhileItRunsShareTheNextRun() {
        CompletableFuture<byte[]> first = answer.ask(pool::add);
        while (!pool.isEmpty()) pool.remove().run();

        assertThat(first.join()).containsExactly(1);
        assertThat(latecomers).hasSize(100).allMatch(each -> each.join()[0] == 2);
    }
}
