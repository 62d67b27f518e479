package dev.tickwire.acceptance.badlink;

import dev.tickwire.acceptance.HashedSchema;
import dev.tickwire.internal.wire.Schema;
import tools.jackson.databind.json.JsonMapper;

/** The TypeScript side is in bad-link/clerk.ts. */
final class PageClerks implements Clerks {
    private final Pages pages;
    private final String schema;

    /** With no schema, they speak the catalog wire. */
    PageClerks(Pages pages, Schema schema) {
        this.pages = pages;
        this.schema = schema == null ? "" : HashedSchema.json(schema);
    }

    @Override
    public void join(int number) {
        pages.call("joinAsClerk", number, schema);
    }

    @Override
    public boolean enter(int number, int count) {
        return pages.call("enter", number, count).booleanValue();
    }

    @Override
    public void runFor(long millis) {
        pages.runFor(millis);
    }

    @Override
    public Books books(int number) {
        return JsonMapper.shared().treeToValue(pages.call("books", number), Books.class);
    }

    @Override
    public void leave(int number) {
        pages.call("leave", number);
    }

    @Override
    public void close() {
        pages.close();
    }
}
