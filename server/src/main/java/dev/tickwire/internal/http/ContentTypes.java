package dev.tickwire.internal.http;

import java.net.URLConnection;
import java.util.Locale;
import java.util.Objects;

/** The media types of what a game's page loads. The JDK's table lacks modules, WebAssembly and fonts. */
public final class ContentTypes {
    public static final String TEXT = "text/plain; charset=utf-8";
    public static final String JAVASCRIPT = "text/javascript; charset=utf-8";
    public static final String JSON = "application/json";

    private ContentTypes() {}

    static String of(String fileName) {
        String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "html", "htm" -> "text/html; charset=utf-8";
            case "css" -> "text/css; charset=utf-8";
            case "js", "mjs" -> JAVASCRIPT;
            case "json", "map" -> JSON;
            case "txt" -> TEXT;
            case "wasm", "xml" -> "application/" + extension;
            case "webmanifest" -> "application/manifest+json";
            case "png", "gif", "webp", "avif" -> "image/" + extension;
            case "svg" -> "image/svg+xml";
            case "ico" -> "image/x-icon";
            case "woff", "woff2", "ttf", "otf" -> "font/" + extension;
            case "ogg", "wav" -> "audio/" + extension;
            case "mp3" -> "audio/mpeg";
            case "mp4", "webm" -> "video/" + extension;
            case "gltf" -> "model/gltf+json";
            case "glb" -> "model/gltf-binary";
            default ->
                Objects.requireNonNullElse(
                        URLConnection.guessContentTypeFromName("file." + extension), "application/octet-stream");
        };
    }
}
