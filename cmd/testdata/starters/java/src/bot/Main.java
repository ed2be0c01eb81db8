package bot;

import bot.Model.Fleet;
import bot.Model.Order;
import bot.Model.Planet;
import bot.Model.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints what the model says of each state. See starters_model_test.go. */
final class Main {
    static final int HORIZON = 12;

    static void print(String kind, long... numbers) {
        var line = new StringBuilder(kind);
        for (long number : numbers) {
            line.append(' ').append(number);
        }
        System.out.println(line);
    }

    static List<Order> describe(State given) {
        var state = new State(given.planets(), new ArrayList<>());
        List<Order> orders = new ArrayList<>();
        for (Fleet f : given.fleets()) {
            if (f.remaining() < f.trip()) {
                state.fleets().add(f);
            } else {
                orders.add(new Order(f.source(), f.destination(), f.ships()));
            }
        }
        State after = Model.step(state, orders);
        for (Planet p : after.planets()) {
            print("planet", p.id(), p.owner(), p.ships());
        }
        for (Fleet f : after.fleets()) {
            print("fleet", f.owner(), f.ships(), f.source(), f.destination(), f.trip(), f.remaining());
        }
        for (Planet p : state.planets()) {
            for (int turns = 0; turns <= HORIZON; turns++) {
                Planet later = Model.future(p, state.fleets(), turns);
                print("future", p.id(), turns, later.owner(), later.ships());
            }
            for (Planet target : state.planets()) {
                if (p.owner() != Model.NEUTRAL && target.id() != p.id()) {
                    print("needed", p.id(), target.id(), Model.shipsNeeded(p, target, state.fleets()));
                }
            }
        }
        return List.of();
    }

    /** See starters_notes_test.go. */
    static List<Order> annotate(State state) {
        String text = System.getenv("TEXT");
        Notes.arrow(0, 1, text);
        Notes.label(0, text);
        var root = new Notes.Node();
        root.kind = "max";
        for (double value : List.of(0.1 + 0.2, -1e21, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN)) {
            Notes.number(text, value);
            root.add(text, List.of(new Order(0, 1, 2), new Order(1, 0, 3))).value = value;
        }
        var wide = root.add("wide", List.of());
        wide.kind = "min";
        for (int i = 0; i < 5000; i++) {
            wide.add("", List.of()).cut = true;
        }
        Notes.tree(root);
        return List.of();
    }

    public static void main(String[] args) throws IOException {
        if (System.getenv("TEXT") != null) {
            Protocol.play(() -> Main::annotate);
            return;
        }
        print("hundredths", Math.round(100 * Protocol.param("X", 7)));
        Protocol.play(() -> Main::describe);
    }
}
