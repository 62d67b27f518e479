package dev.tickwire.internal.cli;

import dev.tickwire.client.JoinException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A fault in what the user gave. It is printed without a stack trace. */
final class Failure extends RuntimeException {
    Failure(@Nullable String message) {
        super(message, null, false, false);
    }

    /** Names the file, line or class that is at fault, and the cause. */
    static Failure at(Object place, @Nullable String cause) {
        return new Failure(place + ": " + cause);
    }

    static Failure io(Object file, IOException e) {
        if (e instanceof NoSuchFileException) return at(file, "no such file");
        if (e instanceof AccessDeniedException) return at(file, "permission denied");
        if (e instanceof FileAlreadyExistsException) return at(file, "it is a file, not a folder");
        return at(file, e instanceof FileSystemException system ? system.getReason() : e.getMessage());
    }

    /** Prints why a command failed, and returns its exit status. */
    static int report(Throwable failure, PrintWriter err) {
        err.println("tickwire: " + describe(failure));
        return CommandLine.ExitCode.SOFTWARE;
    }

    private static String describe(Throwable failure) {
        if (failure instanceof Failure) return String.valueOf(failure.getMessage());
        if (failure instanceof JoinException refused) return Terminal.line(refused.reason());
        if (failure instanceof OutOfMemoryError)
            return "out of memory. Give Java more, as with JDK_JAVA_OPTIONS=-Xmx4g.";
        StackTraceElement[] trace = failure.getStackTrace();
        return "this is a bug in Tickwire: " + failure + (trace.length == 0 ? "" : ", in " + trace[0]);
    }
}
