package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Area;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.replication.Interest;
import dev.tickwire.internal.replication.Region;
import dev.tickwire.internal.replication.Scope;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.catalog.DebugInfo;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What DEBUG blocks say of a game's views. Tickwire delivers by distance and not by cell, so the cells are only a way to
 * draw a view: one counts as delivered when its middle is in it.
 */
final class ViewShapes {
    private static final int CELLS_ACROSS_A_VIEW = 8;

    /** A row is one long. A player's own view may be much wider than the game's, and then only its middle is drawn. */
    private static final int MAX_WINDOW_CELLS = 64;

    private final Area area;
    private final double side;

    ViewShapes(GameModel game) {
        double radius = game.settings().viewRadius();
        area = Area.around(game.objects());
        Double regionWidth = game.settings().regionWidth();
        double widest = Math.max(Double.isFinite(radius) ? 2 * radius : 0, regionWidth == null ? 0 : regionWidth);
        side = widest > 0
                ? widest / CELLS_ACROSS_A_VIEW
                : Math.max(1, Math.max(area.maxX() - area.minX(), area.maxY() - area.minY()));
    }

    DebugInfo cells() {
        return new DebugInfo.Cells(
                List.of(area.minX(), area.minY(), 0.0), side, List.of(area.columns(side), area.rows(side), 1L));
    }

    DebugInfo of(Update update) {
        int flags = update.isFilled() ? DebugInfo.VIEW_COMPLETE : 0;
        Scope scope = update.scope();
        Region region = scope.region();
        if (region != null) {
            List<List<Double>> corners =
                    region.corners().stream().map(at -> List.of(at.x(), at.y())).toList();
            DebugInfo.Window window =
                    window(region.centre(), region.radius(), at -> !region.excludes(at.x(), at.y(), 0));
            return new DebugInfo.Region(flags, 2, corners, update.held().size(), 0, window);
        }
        if (Double.isInfinite(scope.radius())) return new DebugInfo.World(flags, update.isFilled() ? -1 : 0);
        boolean isNowhere = Double.isInfinite(scope.x());
        return isNowhere ? sphere(flags, 0, 0, 0) : sphere(flags, scope.x(), scope.y(), scope.radius());
    }

    private DebugInfo sphere(int flags, double x, double y, double radius) {
        DebugInfo.Window window = window(new Vec2(x, y), radius, at -> Math.hypot(at.x() - x, at.y() - y) <= radius);
        return new DebugInfo.Sphere(flags, List.of(x, y, 0.0), radius, radius * (Interest.LEAVE_FACTOR - 1), 0, window);
    }

    private DebugInfo.Window window(Vec2 centre, double radius, Predicate<Vec2> isInView) {
        double reach = Math.min(radius, side * (MAX_WINDOW_CELLS - 2) / 2);
        int width = (int) Math.ceil(2 * reach / side) + 1;
        int firstColumn = (int) Math.floor((centre.x() - reach - area.minX()) / side);
        int firstRow = (int) Math.floor((centre.y() - reach - area.minY()) / side);
        List<Long> rows = new ArrayList<>();
        for (int row = 0; row < width; row++) {
            long bits = 0;
            for (int column = 0; column < width; column++) {
                Vec2 middle = new Vec2(
                        area.minX() + (0.5 + firstColumn + column) * side, area.minY() + (0.5 + firstRow + row) * side);
                if (isInView.test(middle)) bits |= 1L << column;
            }
            rows.add(bits);
        }
        return new DebugInfo.Window(List.of(firstColumn, firstRow, 0), width, rows);
    }
}
