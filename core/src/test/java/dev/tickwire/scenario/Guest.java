package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A client with no socket, which knows only what it decodes. */
final class Guest implements Link {
    final PackedMirror mirror;
    final List<byte[]> updates = new ArrayList<>();
    final List<PackedMirror.Held> events = new ArrayList<>();
    private final PackedMessages messages;
    Connection connection;
    Duration rtt = Duration.ZERO;
    boolean ready = true;
    boolean decoding = true;
    long instanceId;
    int closeCode;
    String closeReason;

    /** The engine would swallow a failure thrown from here, so it is kept for the next look at the state. */
    private Throwable fault;

    Guest(Schema schema, Revision revision) {
        this.mirror = PackedMirror.of(schema, revision);
        this.messages = new PackedMessages(schema, revision);
    }

    void command(String name, Map<String, ?> params) {
        PackedMessages.Cmd cmd = messages.readCmd(messages.cmd(name, params));
        connection.command(cmd.index(), cmd.params());
    }

    void command(String name) {
        command(name, Map.of());
    }

    Map<String, Object> instance() {
        return held().get(0).values();
    }

    Map<String, Object> me() {
        return held().get(1).values();
    }

    List<Map<String, Object>> all(String type) {
        return ofType(held(), type);
    }

    List<Object> each(String type, String field) {
        return all(type).stream().map(values -> values.get(field)).toList();
    }

    List<Map<String, Object>> heard(String type) {
        assertThat(fault).isNull();
        return ofType(events, type);
    }

    List<Object> shouts() {
        return heard("Shout").stream().map(values -> values.get("text")).toList();
    }

    byte[] lastUpdate() {
        return updates.get(updates.size() - 1);
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (!decoding) return;
        try {
            assertThat(closeCode).as("the close code at a send").isZero();
            byte[] message = Arrays.copyOf(bytes, length);
            if (instanceId == 0) {
                instanceId = messages.readWelcome(message);
                return;
            }
            updates.add(message);
            mirror.apply(message).appeared().stream()
                    .filter(PackedMirror.Held::isEvent)
                    .forEach(events::add);
        } catch (RuntimeException | AssertionError e) {
            fault = e;
        }
    }

    @Override
    public void close(int code, String reason) {
        closeCode = closeCode == 0 ? code : -1;
        closeReason = reason;
    }

    @Override
    public Duration rtt() {
        return rtt;
    }

    private List<PackedMirror.Held> held() {
        assertThat(fault).isNull();
        return mirror.objects();
    }

    private static List<Map<String, Object>> ofType(List<PackedMirror.Held> held, String type) {
        return held.stream()
                .filter(each -> each.type().equals(type))
                .map(PackedMirror.Held::values)
                .toList();
    }
}
