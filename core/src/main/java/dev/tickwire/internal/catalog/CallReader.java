package dev.tickwire.internal.catalog;

import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.wire.catalog.Message;
import java.util.ArrayList;
import java.util.List;

/** Turns one session's COMMANDS into calls for the engine. One thread at a time may use it. */
public final class CallReader {
    private static final int SEQ_WRAP = 1 << 16;

    private final Commands commands;

    /** The newest seq so far, with the wraps counted in, or zero before the first. */
    private long newest;

    CallReader(Commands commands) {
        this.commands = commands;
    }

    /**
     * Reads all of a message's commands. One with a value outside its declared range becomes a call that is refused.
     *
     * @throws ProtocolException if any of them breaks the protocol
     */
    public List<Call> read(Message.Commands message) {
        List<Call> calls = new ArrayList<>(message.commands().size());
        for (Message.Command command : message.commands()) {
            long number = newest == 0 ? SEQ_WRAP + command.seq() : newest + (short) (command.seq() - newest);
            newest = Math.max(newest, number);
            calls.add(commands.read(number, command, message.clientTick()));
        }
        return calls;
    }
}
