package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Message;
import org.jspecify.annotations.Nullable;

/** The catalog that one builder's clients last got. A HELLO has room for one hash, so one is kept. */
public final class CatalogCache {
    private volatile @Nullable CatalogGame last;

    /** Returns null until a client has been welcomed. */
    public @Nullable Catalog catalog() {
        CatalogGame game = last;
        return game == null ? null : game.catalog;
    }

    @Nullable
    CatalogGame held() {
        return last;
    }

    /** Returns the game that a WELCOME tells of, where {@code offered} is what its HELLO gave the hash of. */
    CatalogGame accept(Message.Welcome welcome, Message.Hello hello, @Nullable CatalogGame offered) {
        Catalog catalog = welcome.accept(hello, offered == null ? null : offered.catalog);
        if (offered != null && welcome.catalogJson().length == 0) return offered;
        CatalogGame game = new CatalogGame(catalog, welcome.catalogHash());
        last = game;
        return game;
    }
}
