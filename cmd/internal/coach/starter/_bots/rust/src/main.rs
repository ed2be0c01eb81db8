//! A Planet Wars bot. Change `choose_orders`; model.rs helps it to look ahead.
//!
//! Stdout is for orders only. Print anything else with `eprintln!`: it is kept
//! in the replay, turn by turn, as is what notes.rs draws on the board.

#[allow(dead_code)] // the bot need not use all of it
mod model;
#[allow(dead_code)]
mod notes;
mod protocol;

use model::{distance, launch, ships_needed, Order, Planet, State, ME};
use protocol::{param, play};

/// `planetwars tune` can find better values for these.
struct Params {
    /// Ships that stay at home.
    reserve: f64,
    /// The longest trip, in turns.
    reach: f64,
}

/// Returns the order that buys the most growth for its ships and time.
fn best_order(params: &Params, state: &State, source: Planet) -> Option<Order> {
    let spare = source.ships as f64 - params.reserve.max(0.0);
    let mut best = None;
    let mut best_appeal = 0.0;
    let mut cheapest: Option<Order> = None; // of those that it cannot yet afford
    for &target in &state.planets {
        if target.owner == ME {
            continue;
        }
        let trip = distance(source, target);
        if trip as f64 > params.reach {
            continue;
        }
        let ships = ships_needed(source, target, &state.fleets);
        let appeal = target.growth as f64 / (ships + 5 * trip) as f64;
        let order = Order {
            source: source.id,
            destination: target.id,
            ships,
        };
        if ships > 0 && ships as f64 <= spare && appeal > best_appeal {
            best = Some(order);
            best_appeal = appeal;
        }
        if ships as f64 > spare && ships < cheapest.map_or(i64::MAX, |c| c.ships) {
            cheapest = Some(order);
        }
    }
    if let Some(shown) = best.or(cheapest) {
        let text = format!("needs {}", shown.ships);
        notes::arrow(shown.source, shown.destination, &text);
    }
    best
}

/// Has each of our planets give its best order.
fn choose_orders(params: &Params, mut state: State) -> Vec<Order> {
    let mut orders = Vec::new();
    for source in state.planets.clone() {
        if source.owner != ME || source.ships as f64 <= params.reserve {
            continue;
        }
        if let Some(order) = best_order(params, &state, source) {
            launch(&mut state, order); // so that the next planet knows of this fleet
            orders.push(order);
        }
    }
    orders
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let params = Params {
        reserve: param("RESERVE", 10.0),
        reach: param("REACH", 9.0),
    };
    play(|state| choose_orders(&params, state))
}
