package __package__;

import dev.tickwire.server.Server;
import java.nio.file.Files;
import java.nio.file.Path;

public final class Main {
    private Main() {}

    public static void main(String[] args) {
        String host = setting("BIND_ADDRESS", "127.0.0.1");
        int port = port("PORT", 7777);
        Server.Builder builder = Server.builder()
                .game(__Class__.GAME)
                .host(host)
                .port(port)
                .adminPort(port("ADMIN_PORT", port == 0 ? 0 : port + 1));

        // In the project's folder the page comes from its sources, so an edit needs only a reload.
        Path sources = Path.of("src/main/resources/web");
        if (Files.isDirectory(sources)) builder.files(sources);
        else builder.resources("/web");

        Server server = builder.start();
        System.out.println("Dashboard at http://127.0.0.1:" + server.adminPort() + "/");
        System.out.println("Play at http://" + (host.equals("0.0.0.0") ? "127.0.0.1" : host) + ":" + server.port() + "/");
    }

    private static String setting(String name, String usual) {
        return System.getenv().getOrDefault(name, usual);
    }

    private static int port(String name, int usual) {
        String text = setting(name, String.valueOf(usual));
        if (!text.matches("\\d{1,5}")) throw new IllegalArgumentException(name + " is not a port's number: " + text);
        return Integer.parseInt(text);
    }
}
