package bot;

import bot.Model.Fleet;
import bot.Model.Order;
import bot.Model.Planet;
import bot.Model.State;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** How the bot hears from planetwars: its parameters, and each turn's state. */
final class Protocol {
    private Protocol() {}

    /**
     * Returns a variable of this game, such as PLANETWARS_SEED, or null. Java cannot change its
     * environment, so System.getenv has only the first game's.
     */
    static String variable(String name) {
        return System.getProperty(name, System.getenv(name));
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
     * Answers each state on stdin with orders on stdout, until the input ends. For each later game
     * the bot's classes are loaded again, so its static fields are new.
     */
    static void play(Function<State, List<Order>> chooseOrders) throws IOException {
        if (!playGame(chooseOrders)) {
            System.exit(0);
        }
        while (Protocol.class.getClassLoader() == ClassLoader.getSystemClassLoader()) {
            runMainAgain();
        }
    }

    /** Returns whether another game has been announced. */
    private static boolean playGame(Function<State, List<Order>> chooseOrders) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var state = new State(new ArrayList<>(), new ArrayList<>());
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] fields = line.trim().split(" ");
            switch (fields[0]) {
                case "P" -> state.planets().add(readPlanet(state.planets().size(), fields));
                case "F" -> state.fleets().add(readFleet(fields));
                case "go" -> {
                    writeOrders(chooseOrders.apply(state));
                    state = new State(new ArrayList<>(), new ArrayList<>());
                }
                case "newgame" -> {
                    for (int i = 1; i < fields.length; i++) {
                        String[] variable = fields[i].split("=");
                        System.setProperty(variable[0], variable[1]);
                    }
                    System.out.println("ready");
                    return true;
                }
                default -> {}
            }
        }
        return false;
    }

    private static void runMainAgain() throws IOException {
        String[] paths = System.getProperty("java.class.path").split(File.pathSeparator);
        URL[] urls = new URL[paths.length];
        for (int i = 0; i < paths.length; i++) {
            urls[i] = new File(paths[i]).toURI().toURL();
        }
        String[] command = System.getProperty("sun.java.command").split(" ");
        try (var loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
            Method main = loader.loadClass(command[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(command, 1, command.length));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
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
        for (Order order : orders) {
            System.out.println(order.source() + " " + order.destination() + " " + order.ships());
        }
        System.out.println("go");
        System.out.flush();
    }
}
