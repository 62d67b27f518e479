package dev.tickwire.internal.cli;

import java.util.ResourceBundle;
import picocli.CommandLine;

/** The release that this command was built as. */
final class Version implements CommandLine.IVersionProvider {
    static String number() {
        return ResourceBundle.getBundle(Version.class.getPackageName() + ".version")
                .getString("version");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"tickwire " + number()};
    }
}
