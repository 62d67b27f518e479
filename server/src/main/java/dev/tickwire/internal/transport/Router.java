package dev.tickwire.internal.transport;

import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import java.util.concurrent.CompletableFuture;

/** Decides what requests mean. It is called on event loops, and must not block. */
public interface Router {
    /** Answers a GET or a HEAD. */
    CompletableFuture<Reply> get(Request request);

    /** Answers a POST, whose body has been dropped. */
    default CompletableFuture<Reply> post(Request request) {
        return CompletableFuture.completedFuture(Reply.methodNotAllowed());
    }

    /** Tells whether a request asks how the server is, which even a full one must answer. */
    default boolean isProbe(Request request) {
        return false;
    }

    /**
     * Takes on a socket that has just been upgraded.
     *
     * @throws ProtocolException to close it instead
     */
    Session open(Request request, Peer peer);
}
