package dev.tickwire.bench.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

/** Where everything in a run listens. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    /** A port is still free while the process that was given it starts. */
    private static final Set<Integer> GIVEN = new HashSet<>();

    private Loopback() {}

    static synchronized int freePort() throws IOException {
        while (true) {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                if (GIVEN.add(socket.getLocalPort())) return socket.getLocalPort();
            }
        }
    }

    static String url(String scheme, int port) {
        return scheme + "://" + HOST + ":" + port;
    }
}
