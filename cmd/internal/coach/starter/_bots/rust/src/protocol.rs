//! How the bot hears from planetwars: its parameters, and each turn's state.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::{env, mem, process};

use crate::model::{Fleet, Order, Planet, State};
use crate::notes;

/// Returns the number in `PLANETWARS_PARAM_<name>`, or `default` if that is not set.
pub fn param(name: &str, default: f64) -> f64 {
    let variable = format!("PLANETWARS_PARAM_{name}");
    let text = match env::var_os(&variable) {
        Some(setting) => setting.to_string_lossy().into_owned(),
        None => return default,
    };
    let plain = text.chars().all(|c| "-.0123456789".contains(c));
    match text.parse() {
        Ok(value) if plain => value,
        _ => {
            eprintln!("{variable} is \"{text}\", not a number such as 12, -3 or 1.25");
            process::exit(1);
        }
    }
}

/// Answers each state on stdin with orders on stdout, until the input ends.
pub fn play(mut choose_orders: impl FnMut(State) -> Vec<Order>) -> Result<(), Box<dyn Error>> {
    // `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
    let recording = env::var_os("PLANETWARS_DEBUG_INPUT");
    let chosen_turn = env::var("PLANETWARS_DEBUG_TURN").unwrap_or_default();
    let input: Box<dyn Read> = match &recording {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut state = State::default();
    let mut turn = 0;
    for line in BufReader::new(input).lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["P", x, y, owner, ships, growth] => state.planets.push(Planet {
                id: state.planets.len(),
                x: x.parse()?,
                y: y.parse()?,
                owner: owner.parse()?,
                ships: ships.parse()?,
                growth: growth.parse()?,
            }),
            ["F", owner, ships, source, destination, trip, remaining] => state.fleets.push(Fleet {
                owner: owner.parse()?,
                ships: ships.parse()?,
                source: source.parse()?,
                destination: destination.parse()?,
                trip: trip.parse()?,
                remaining: remaining.parse()?,
            }),
            ["go"] => {
                turn += 1;
                notes::begin_turn(turn);
                if chosen_turn.parse() == Ok(turn) {
                    stop_for_debugger();
                }
                let orders = choose_orders(mem::take(&mut state));
                if recording.is_none() {
                    notes::write();
                }
                for order in orders {
                    println!("{} {} {}", order.source, order.destination, order.ships);
                }
                println!("go");
                io::stdout().flush()?;
            }
            ["newgame", ref variables @ ..] => return start_over(variables),
            _ => {}
        }
    }
    Ok(())
}

/// This is the place for a breakpoint that waits for the chosen turn.
fn stop_for_debugger() {}

/// Runs the program again in this process, with another game's variables, so that its state is new.
#[cfg(unix)]
fn start_over(variables: &[&str]) -> Result<(), Box<dyn Error>> {
    use std::os::unix::process::CommandExt;

    let mut command = process::Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1));
    command.envs(variables.iter().filter_map(|v| v.split_once('=')));
    println!("ready");
    Err(command.exec().into())
}

/// Lets the bot exit, and be started afresh.
#[cfg(not(unix))]
fn start_over(_variables: &[&str]) -> Result<(), Box<dyn Error>> {
    Ok(())
}
