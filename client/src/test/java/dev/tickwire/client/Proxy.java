package dev.tickwire.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands between a client and a port of this process, and spoils the connections that it has. New ones work. */
final class Proxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener;
    private final List<Pair> pairs = new CopyOnWriteArrayList<>();

    private static final class Pair {
        final Socket near;
        final Socket far;
        volatile boolean isBlackHole;

        Pair(Socket near, Socket far) {
            this.near = near;
            this.far = far;
        }

        void pump(Socket from, Socket to) throws IOException {
            try {
                to.setTcpNoDelay(true);
                byte[] bytes = new byte[8192];
                for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                    if (!isBlackHole) to.getOutputStream().write(bytes, 0, count);
                }
            } finally {
                if (!isBlackHole) to.shutdownOutput();
            }
        }

        void cut() {
            try (near;
                    far) {
                isBlackHole = true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    Proxy(int serverPort) throws IOException {
        listener = new ServerSocket(0, 50, LOOPBACK);
        start(() -> {
            while (!listener.isClosed()) {
                Pair pair = new Pair(listener.accept(), new Socket(LOOPBACK, serverPort));
                pairs.add(pair);
                start(() -> pair.pump(pair.near, pair.far));
                start(() -> pair.pump(pair.far, pair.near));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Both ends find out at once. */
    void cut() {
        pairs.forEach(Pair::cut);
    }

    /** Neither end finds out, even when the other closes. */
    void blackHole() {
        pairs.forEach(pair -> pair.isBlackHole = true);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private static void start(Work work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException closed) {
                        // That is how each of these threads ends.
                    }
                },
                "proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
