package dev.tickwire.internal.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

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

    /** Returns the message without control characters: it may quote a file or a server, and a terminal obeys them. */
    String printable() {
        return String.valueOf(getMessage()).replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }
}
