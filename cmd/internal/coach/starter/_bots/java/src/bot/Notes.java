package bot;

import bot.Model.Order;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Shows what the bot thinks, in the viewer and in `planetwars ask --explain`. */
final class Notes {
    /** A move in a search, with all that was searched after it. */
    static final class Node {
        String label = "";
        List<Order> orders = List.of();
        double value; // the worth to the bot
        String kind = "leaf"; // or the "max", "min" or "mean" of its children
        boolean cut; // the search left this move out
        final List<Node> children = new ArrayList<>();

        /** Returns a new child. */
        Node add(String text, List<Order> move) {
            var child = new Node();
            child.label = text;
            child.orders = List.copyOf(move);
            children.add(child);
            return child;
        }
    }

    private static final StringBuilder lines = new StringBuilder();
    private static int thisTurn;

    private Notes() {}

    /** Draws an arrow between two planets. */
    static void arrow(int source, int destination, String text) {
        lines.append("@note {\"arrow\":[").append(source).append(',').append(destination);
        lines.append("],\"label\":").append(quote(text)).append("}\n");
    }

    /** Writes beside a planet. */
    static void label(int planet, String text) {
        lines.append("@note {\"planet\":").append(planet);
        lines.append(",\"label\":").append(quote(text)).append("}\n");
    }

    /** Adds this turn's point to a chart, unless it is infinite or NaN. */
    static void number(String name, double value) {
        if (Double.isFinite(value)) {
            lines.append("@note {\"numbers\":{").append(quote(name));
            lines.append(':').append(value).append("}}\n");
        }
    }

    /** Reports whether somebody wants this turn's tree. */
    static boolean wantsTree() {
        return String.valueOf(thisTurn).equals(System.getenv("PLANETWARS_EXPLAIN"));
    }

    /** Shows a search, if somebody wants it. */
    static void tree(Node root) {
        if (wantsTree()) {
            lines.append("@note {\"tree\":");
            append(root);
            lines.append("}\n");
        }
    }

    static void beginTurn(int turn) {
        thisTurn = turn;
        lines.setLength(0);
    }

    /** Writes the turn's notes, all at once. */
    static void write() {
        System.err.writeBytes(lines.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static void append(Node node) {
        boolean isNaN = Double.isNaN(node.value); // JSON has neither that nor infinity
        lines.append("{\"label\":").append(quote(isNaN ? node.label + " (NaN)" : node.label));
        lines.append(",\"value\":").append(isNaN ? 0 : Math.max(-1e308, Math.min(node.value, 1e308)));
        lines.append(",\"kind\":").append(quote(node.kind)).append(",\"cut\":").append(node.cut);
        lines.append(",\"orders\":");
        lines.append(node.orders.stream().map(o -> List.of(o.source(), o.destination(), o.ships())).toList());
        lines.append(",\"children\":[");
        String comma = "";
        for (Node child : node.children) {
            lines.append(comma);
            append(child);
            comma = ",";
        }
        lines.append("]}");
    }

    private static StringBuilder quote(String text) {
        var quoted = new StringBuilder("\"");
        for (char c : String.valueOf(text).toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"');
    }
}
