package dev.tickwire.redis.drill;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Gives each TCP connection to a random port that takes it. It knows nothing of readiness, so paused and draining nodes get theirs. */
final class Balancer implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final List<Integer> ports;
    private final ServerSocket door = new ServerSocket(0, 1024, LOOPBACK);
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "balancer");
        thread.setDaemon(true);
        return thread;
    });

    Balancer(List<Integer> ports) throws IOException {
        this.ports = ports;
        threads.execute(this::accept);
    }

    String url() {
        return NodeProcess.urlOf(door.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        door.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = door.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException closed) {
            // That is how it is stopped.
        }
    }

    private void serve(Socket client) {
        try (client;
                Socket node = connect()) {
            CompletableFuture<Void> upward = CompletableFuture.runAsync(() -> pipe(client, node), threads);
            pipe(node, client);
            upward.join();
        } catch (IOException noNode) {
            // The client sees a lost link.
        }
    }

    private Socket connect() throws IOException {
        List<Integer> order = new ArrayList<>(ports);
        Collections.shuffle(order);
        IOException failure = new IOException("No node takes connections");
        for (int port : order) {
            try {
                return new Socket(LOOPBACK, port);
            } catch (IOException down) {
                failure.addSuppressed(down);
            }
        }
        throw failure;
    }

    private static void pipe(Socket from, Socket to) {
        try {
            try {
                to.setTcpNoDelay(true);
                from.getInputStream().transferTo(to.getOutputStream());
            } finally {
                to.shutdownOutput();
            }
        } catch (IOException broken) {
            // The other end has been told, or is the one that broke.
        }
    }
}
