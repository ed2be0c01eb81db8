package bot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rules of Planet Wars, for looking ahead. */
final class Model {
    static final int NEUTRAL = 0;
    static final int ME = 1;
    static final int ENEMY = 2;

    /** A planet, whose id is its index in a state. */
    record Planet(int id, double x, double y, int owner, long ships, long growth) {
        Planet heldBy(int newOwner, long newShips) {
            return new Planet(id, x, y, newOwner, newShips, growth);
        }
    }

    /** A fleet, which lands in {@code remaining} turns. */
    record Fleet(int owner, long ships, int source, int destination, int trip, int remaining) {
        Fleet advanced() {
            return new Fleet(owner, ships, source, destination, trip, remaining - 1);
        }
    }

    record Order(int source, int destination, long ships) {}

    record State(List<Planet> planets, List<Fleet> fleets) {}

    record Battle(int turn, Planet after) {}

    private Model() {}

    /** Returns the turns that a fleet takes between two planets. */
    static int distance(Planet a, Planet b) {
        double dx = a.x() - b.x();
        double dy = a.y() - b.y();
        return (int) Math.ceil(Math.sqrt(dx * dx + dy * dy));
    }

    /** Changes a state by sending a fleet, so that forecasts count it. */
    static void launch(State state, Order order) {
        Planet source = state.planets().get(order.source());
        Planet target = state.planets().get(order.destination());
        if (source.owner() == NEUTRAL || order.ships() < 0 || order.ships() > source.ships()) {
            throw new IllegalArgumentException(
                    "planet " + source.id() + " cannot send " + order.ships() + " ships");
        }
        if (order.ships() == 0 || source.id() == target.id()) {
            return;
        }
        long left = source.ships() - order.ships();
        state.planets().set(source.id(), source.heldBy(source.owner(), left));
        state.fleets().add(newFleet(source, target, order.ships()));
    }

    /** Returns the state a turn later, given the orders of both players. */
    static State step(State state, List<Order> orders) {
        var sent = new State(new ArrayList<>(state.planets()), new ArrayList<>(state.fleets()));
        for (Order order : orders) {
            launch(sent, order);
        }
        var next = new State(new ArrayList<>(), new ArrayList<>());
        for (Planet planet : sent.planets()) {
            next.planets().add(future(planet, sent.fleets(), 1));
        }
        for (Fleet fleet : sent.fleets()) {
            if (fleet.remaining() > 1) {
                next.fleets().add(fleet.advanced());
            }
        }
        return next;
    }

    /** Returns a planet as it will be in some turns, if no more fleets are sent. */
    static Planet future(Planet planet, List<Fleet> fleets, int turns) {
        var last = new Battle(0, planet);
        for (Battle battle : battles(planet, fleets)) {
            if (battle.turn() <= turns) {
                last = battle;
            }
        }
        return grown(last.after(), turns - last.turn());
    }

    /** Returns each turn on which fleets land on a planet, and the planet after it. */
    static List<Battle> battles(Planet planet, List<Fleet> fleets) {
        Map<Integer, long[]> landings = new TreeMap<>();
        for (Fleet fleet : fleets) {
            if (fleet.destination() == planet.id()) {
                long[] forces = landings.computeIfAbsent(fleet.remaining(), turn -> new long[3]);
                forces[fleet.owner()] += fleet.ships();
            }
        }
        List<Battle> results = new ArrayList<>();
        var last = new Battle(0, planet);
        for (int turn : landings.keySet()) {
            Planet before = grown(last.after(), turn - last.turn());
            last = new Battle(turn, fought(before, landings.get(turn)));
            results.add(last);
        }
        return results;
    }

    /**
     * Returns the fewest ships that the owner of source must send now to have target once every
     * fleet has landed: 0 if it will be theirs anyway.
     */
    static long shipsNeeded(Planet source, Planet target, List<Fleet> fleets) {
        int trip = distance(source, target);
        List<Fleet> inbound = new ArrayList<>();
        for (Fleet fleet : fleets) {
            if (fleet.destination() == target.id()) {
                inbound.add(fleet);
            }
        }
        if (inbound.isEmpty()) {
            return target.owner() == source.owner() ? 0 : grown(target, trip).ships() + 1;
        }
        long ships = 0;
        while (true) {
            List<Fleet> withOurs = new ArrayList<>(inbound);
            withOurs.add(newFleet(source, target, ships));
            List<Battle> results = battles(target, withOurs);
            if (results.get(results.size() - 1).after().owner() == source.owner()) {
                return ships;
            }
            // No battle changes sides until the extra ships match its survivors.
            long fewest = Long.MAX_VALUE;
            for (Battle battle : results) {
                if (battle.turn() >= trip) {
                    fewest = Math.min(fewest, battle.after().ships());
                }
            }
            ships += Math.max(1, fewest);
        }
    }

    private static Fleet newFleet(Planet source, Planet target, long ships) {
        int trip = distance(source, target);
        return new Fleet(source.owner(), ships, source.id(), target.id(), trip, trip);
    }

    private static Planet grown(Planet planet, int turns) {
        if (planet.owner() == NEUTRAL) {
            return planet;
        }
        return planet.heldBy(planet.owner(), planet.ships() + planet.growth() * turns);
    }

    /**
     * Returns a planet after ships, listed by owner, land on it. The largest force wins, less the
     * second largest. In a tie the planet does not change hands.
     */
    private static Planet fought(Planet planet, long[] landing) {
        long[] forces = landing.clone();
        forces[planet.owner()] += planet.ships();
        long first = Math.max(forces[0], Math.max(forces[1], forces[2]));
        long last = Math.min(forces[0], Math.min(forces[1], forces[2]));
        long second = forces[0] + forces[1] + forces[2] - first - last;
        for (int owner = NEUTRAL; owner <= ENEMY; owner++) {
            if (forces[owner] > second) {
                return planet.heldBy(owner, first - second);
            }
        }
        return planet.heldBy(planet.owner(), 0);
    }
}
