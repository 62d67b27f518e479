package dev.tickwire.cli;

import dev.tickwire.internal.cli.Main;

/** The {@code tickwire} command, for a script or a build to name. */
public final class Tickwire {
    private Tickwire() {}

    /** Returns on success rather than exiting, so that a build tool can call it in its own JVM. */
    public static void main(String[] args) {
        int status = Main.run(System.in, System.out, System.err, args);
        if (status != 0) System.exit(status);
    }
}
