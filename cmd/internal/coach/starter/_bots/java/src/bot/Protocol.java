package bot;

import bot.Model.Fleet;
import bot.Model.Order;
import bot.Model.Planet;
import bot.Model.State;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** How the bot hears from planetwars: its parameters, and each turn's state. */
final class Protocol {
    private static final Map<String, String> variables = new HashMap<>(System.getenv());

    /** The variables that were read before any game, as into a static field. */
    private static final Set<String> readOnce = new HashSet<>();

    private static boolean isPlaying;

    private Protocol() {}

    /**
     * Returns a variable of this game, such as PLANETWARS_SEED, or null. System.getenv has only the
     * first game's.
     */
    static String variable(String name) {
        if (!isPlaying) {
            readOnce.add(name);
        }
        return variables.get(name);
    }

    /** Returns the number in PLANETWARS_PARAM_name, or fallback if that is not set. */
    static double param(String name, double fallback) {
        String variable = "PLANETWARS_PARAM_" + name;
        String text = variable(variable);
        if (text == null) {
            return fallback;
        }
        if (!text.matches("-?(\\d+\\.?\\d*|\\.\\d+)")) {
            System.err.printf("%s is \"%s\", not a number such as 12, -3 or 1.25%n", variable, text);
            System.exit(1);
        }
        return Double.parseDouble(text);
    }

    /**
     * Answers each state on stdin with orders on stdout, until the input ends. Each game gets a new
     * strategy.
     */
    static void play(Supplier<Function<State, List<Order>>> newStrategy) throws IOException {
        isPlaying = true;
        var chooseOrders = newStrategy.get();
        // `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
        String recording = System.getenv("PLANETWARS_DEBUG_INPUT");
        var bytes = recording != null ? new FileInputStream(recording) : System.in;
        var input = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
        int turn = 0;
        var state = new State(new ArrayList<>(), new ArrayList<>());
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] fields = line.trim().split(" ");
            switch (fields[0]) {
                case "P" -> state.planets().add(readPlanet(state.planets().size(), fields));
                case "F" -> state.fleets().add(readFleet(fields));
                case "go" -> {
                    Notes.beginTurn(++turn);
                    if (String.valueOf(turn).equals(variables.get("PLANETWARS_DEBUG_TURN"))) {
                        stopForDebugger();
                    }
                    List<Order> orders = chooseOrders.apply(state);
                    if (recording == null) {
                        Notes.write();
                    }
                    writeOrders(orders);
                    state = new State(new ArrayList<>(), new ArrayList<>());
                }
                case "newgame" -> {
                    acceptGame(fields);
                    chooseOrders = newStrategy.get();
                    turn = 0;
                }
                default -> {}
            }
        }
    }

    /** This is the place for a breakpoint that waits for the chosen turn. */
    private static void stopForDebugger() {}

    /** Takes on another game's variables, or exits if only a fresh process can. */
    private static void acceptGame(String[] fields) {
        for (int i = 1; i < fields.length; i++) {
            String[] variable = fields[i].split("=");
            String before = variables.put(variable[0], variable[1]);
            if (readOnce.contains(variable[0]) && !variable[1].equals(before)) {
                System.exit(0);
            }
        }
        System.out.println("ready");
        System.out.flush();
    }

    private static Planet readPlanet(int id, String[] fields) {
        return new Planet(
                id,
                Double.parseDouble(fields[1]),
                Double.parseDouble(fields[2]),
                Integer.parseInt(fields[3]),
                Long.parseLong(fields[4]),
                Long.parseLong(fields[5]));
    }

    private static Fleet readFleet(String[] fields) {
        return new Fleet(
                Integer.parseInt(fields[1]),
                Long.parseLong(fields[2]),
                Integer.parseInt(fields[3]),
                Integer.parseInt(fields[4]),
                Integer.parseInt(fields[5]),
                Integer.parseInt(fields[6]));
    }

    private static void writeOrders(List<Order> orders) {
        var reply = new StringBuilder();
        for (Order order : orders) {
            reply.append(order.source()).append(' ').append(order.destination());
            reply.append(' ').append(order.ships()).append('\n');
        }
        System.out.print(reply.append("go\n"));
        System.out.flush();
    }
}
