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

    public static void main(String[] args) throws IOException {
        print("hundredths", Math.round(100 * Protocol.param("X", 7)));
        Protocol.play(() -> Main::describe);
    }
}
