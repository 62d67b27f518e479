package dev.tickwire.acceptance.fuzz;

import dev.tickwire.internal.testkit.ServerEnd;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.CloseCode;

/** The server's end of a connection whose client reads nothing. */
public final class Stranger extends ServerEnd {
    private int closeCode = CloseCode.NORMAL;

    public Stranger(VirtualServer server) {
        super(server);
    }

    boolean isRefused() {
        if (closeCode == CloseCode.SERVER_FAULT) throw new AssertionError("The server closed with 1011");
        return closeCode != CloseCode.NORMAL;
    }

    @Override
    protected void carry(byte[] message) {}

    @Override
    protected void carryClose(int code, String reason) {
        closeCode = code;
    }
}
