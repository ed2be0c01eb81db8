//! Prints what the model says of each state. See starters_model_test.go.

#[allow(dead_code)]
mod model;
#[allow(dead_code)]
mod notes;
mod protocol;

use model::{future, ships_needed, step, Order, State, NEUTRAL};

const HORIZON: i64 = 12;

fn describe(mut state: State) -> Vec<Order> {
    let mut orders = Vec::new();
    for f in state.fleets.iter().filter(|f| f.remaining == f.trip) {
        orders.push(Order {
            source: f.source,
            destination: f.destination,
            ships: f.ships,
        });
    }
    state.fleets.retain(|f| f.remaining < f.trip);
    let after = step(&state, &orders);
    for p in after.planets {
        println!("planet {} {} {}", p.id, p.owner, p.ships);
    }
    for f in after.fleets {
        println!(
            "fleet {} {} {} {} {} {}",
            f.owner, f.ships, f.source, f.destination, f.trip, f.remaining
        );
    }
    for &p in &state.planets {
        for turns in 0..=HORIZON {
            let later = future(p, &state.fleets, turns);
            println!("future {} {turns} {} {}", p.id, later.owner, later.ships);
        }
        for &target in &state.planets {
            if p.owner != NEUTRAL && target.id != p.id {
                let ships = ships_needed(p, target, &state.fleets);
                println!("needed {} {} {ships}", p.id, target.id);
            }
        }
    }
    Vec::new()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("hundredths {}", (100.0 * protocol::param("X", 7.0)).round());
    protocol::play(describe)
}
