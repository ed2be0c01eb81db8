//! Prints what the model says of each state. See starters_model_test.go.

#[allow(dead_code)]
mod model;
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

/// See starters_notes_test.go.
fn annotate(text: &str) -> Vec<Order> {
    notes::arrow(0, 1, text);
    notes::label(0, text);
    let mut root = notes::Node::new("", &[]);
    root.kind = "max";
    let orders = [(0, 1, 2), (1, 0, 3)].map(|(source, destination, ships)| Order {
        source,
        destination,
        ships,
    });
    for value in [0.1 + 0.2, -1e21, f64::INFINITY, -f64::INFINITY, f64::NAN] {
        notes::number(text, value);
        root.add(text, &orders).value = value;
    }
    let wide = root.add("wide", &[]);
    wide.kind = "min";
    for _ in 0..5000 {
        wide.add("", &[]).cut = true;
    }
    notes::tree(&root);
    Vec::new()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Ok(text) = std::env::var("TEXT") {
        return protocol::play(|_| annotate(&text));
    }
    println!("hundredths {}", (100.0 * protocol::param("X", 7.0)).round());
    protocol::play(describe)
}
