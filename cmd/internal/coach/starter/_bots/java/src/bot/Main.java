package bot;

import static bot.Model.ME;
import static bot.Model.distance;
import static bot.Model.launch;
import static bot.Model.shipsNeeded;
import static bot.Protocol.param;

import bot.Model.Order;
import bot.Model.Planet;
import bot.Model.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A Planet Wars bot. Change chooseOrders; Model.java helps it to look ahead.
 *
 * <p>Stdout is for orders only. Print anything else on System.err: it is kept in the replay, turn
 * by turn, as is what Notes.java draws on the board.
 *
 * <p>Each game gets a new Main, so keep what it remembers in fields that are not static.
 */
final class Main {
    // `planetwars tune` can find better values for these.
    final double reserve = param("RESERVE", 10); // ships that stay at home
    final double reach = param("REACH", 9); // the longest trip, in turns

    /** Returns the order that buys the most growth for its ships and time, or null. */
    Order bestOrder(State state, Planet source) {
        double spare = source.ships() - Math.max(reserve, 0);
        Order best = null;
        double bestAppeal = 0;
        Order cheapest = null; // of those that it cannot yet afford
        for (Planet target : state.planets()) {
            if (target.owner() == ME) {
                continue;
            }
            int trip = distance(source, target);
            if (trip > reach) {
                continue;
            }
            long ships = shipsNeeded(source, target, state.fleets());
            double appeal = (double) target.growth() / (ships + 5 * trip);
            if (ships > 0 && ships <= spare && appeal > bestAppeal) {
                best = new Order(source.id(), target.id(), ships);
                bestAppeal = appeal;
            }
            if (ships > spare && (cheapest == null || ships < cheapest.ships())) {
                cheapest = new Order(source.id(), target.id(), ships);
            }
        }
        Order shown = best != null ? best : cheapest;
        if (shown != null) {
            Notes.arrow(shown.source(), shown.destination(), "needs " + shown.ships());
        }
        return best;
    }

    /** Has each of our planets give its best order. */
    List<Order> chooseOrders(State state) {
        List<Order> orders = new ArrayList<>();
        for (Planet source : state.planets()) {
            if (source.owner() != ME || source.ships() <= reserve) {
                continue;
            }
            Order order = bestOrder(state, source);
            if (order != null) {
                launch(state, order); // so that the next planet knows of this fleet
                orders.add(order);
            }
        }
        return orders;
    }

    public static void main(String[] args) throws IOException {
        Protocol.play(() -> new Main()::chooseOrders);
    }
}
