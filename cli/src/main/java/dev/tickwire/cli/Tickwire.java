package dev.tickwire.cli;

import dev.tickwire.internal.cli.Main;
import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** The {@code tickwire} command, for a script or a build to name. */
public final class Tickwire {
    private Tickwire() {}

    /** Returns on success rather than exiting, so that a build tool can call it in its own JVM. */
    public static void main(String[] args) {
        // System.out would hide why a write failed, and a closed pipe is no error where a full disk is one.
        int status = Main.run(System.in, new FileOutputStream(FileDescriptor.out), System.err, args);
        if (status != 0) System.exit(status);
    }
}
