package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.Link;

/** Stands between a client and its link, and shows each message to a tap. */
final class TappedLink implements Link {
    private final Link link;
    private final Dialer.Tap tap;

    private record Ear(Listener client, Dialer.Tap tap) implements Listener {
        @Override
        public int maxMessageBytes() {
            return client.maxMessageBytes();
        }

        @Override
        public void receive(byte[] message) {
            tap.received(message);
            client.receive(message);
        }

        @Override
        public void end(int code, String reason) {
            client.end(code, reason);
        }

        @Override
        public void refuse(int code, String reason) {
            client.refuse(code, reason);
        }
    }

    TappedLink(Opener opener, Request request, Listener client, Dialer.Tap tap) {
        this.tap = tap;
        tap.opening();
        tap.sending(request.hello());
        link = opener.open(request, new Ear(client, tap));
    }

    @Override
    public void send(byte[] message) {
        tap.sending(message);
        link.send(message);
    }

    @Override
    public void close(int code) {
        link.close(code);
    }

    @Override
    public void awaitClose() {
        link.awaitClose();
    }
}
