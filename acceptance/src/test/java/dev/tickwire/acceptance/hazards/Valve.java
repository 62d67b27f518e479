package dev.tickwire.acceptance.hazards;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A relay on loopback, which can stop or slow its reading of what a server sends, and can break its links. */
final class Valve implements AutoCloseable {
    /** Small, so that a stall soon backs up into the server. */
    private static final int BUFFER_BYTES = 8 * 1024;

    private final ServerSocket door;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile int bytesPerSecond;
    private boolean isShut;

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    Valve(int serverPort) {
        try {
            door = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (true) relay(door.accept(), serverPort);
        });
    }

    int port() {
        return door.getLocalPort();
    }

    void slowTo(int rate) {
        bytesPerSecond = rate;
    }

    synchronized void shut() {
        isShut = true;
    }

    synchronized void open() {
        isShut = false;
        notifyAll();
    }

    /** Breaks the links that there are, and lets new ones through. */
    void cut() throws IOException {
        for (Socket socket : Set.copyOf(sockets)) {
            sockets.remove(socket);
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        door.close();
        cut();
        open();
    }

    private void relay(Socket client, int serverPort) throws IOException {
        Socket server = new Socket();
        server.setReceiveBufferSize(BUFFER_BYTES);
        for (Socket socket : Set.of(client, server)) {
            socket.setTcpNoDelay(true);
            sockets.add(socket);
        }
        server.connect(new InetSocketAddress(door.getInetAddress(), serverPort));
        inBackground(() -> {
            client.getInputStream().transferTo(server.getOutputStream());
            server.shutdownOutput();
        });
        inBackground(() -> drain(server, client));
    }

    private void drain(Socket server, Socket client) throws IOException, InterruptedException {
        byte[] bytes = new byte[BUFFER_BYTES];
        for (int count; (count = server.getInputStream().read(bytes)) > 0; ) {
            awaitOpen();
            if (bytesPerSecond > 0) TimeUnit.MICROSECONDS.sleep(1_000_000L * count / bytesPerSecond);
            client.getOutputStream().write(bytes, 0, count);
        }
        client.shutdownOutput();
    }

    private synchronized void awaitOpen() throws InterruptedException {
        while (isShut) wait();
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException over) {
                // A socket that is closed under it is how each of these threads is ended.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
