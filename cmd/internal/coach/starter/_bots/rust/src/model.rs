//! The rules of Planet Wars, for looking ahead.

use std::collections::BTreeMap;

pub const NEUTRAL: usize = 0;
pub const ME: usize = 1;
pub const ENEMY: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Planet {
    pub id: usize,
    pub x: f64,
    pub y: f64,
    pub owner: usize,
    pub ships: i64,
    pub growth: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Fleet {
    pub owner: usize,
    pub ships: i64,
    pub source: usize,
    pub destination: usize,
    pub trip: i64,
    /// Turns until it lands.
    pub remaining: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub source: usize,
    pub destination: usize,
    pub ships: i64,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Indexed by id.
    pub planets: Vec<Planet>,
    pub fleets: Vec<Fleet>,
}

/// Returns the turns that a fleet takes between two planets.
pub fn distance(a: Planet, b: Planet) -> i64 {
    let (dx, dy) = (a.x - b.x, a.y - b.y);
    (dx * dx + dy * dy).sqrt().ceil() as i64
}

/// Changes a state by sending a fleet, so that forecasts count it.
pub fn launch(state: &mut State, order: Order) {
    let source = state.planets[order.source];
    let target = state.planets[order.destination];
    if source.owner == NEUTRAL || order.ships < 0 || order.ships > source.ships {
        panic!("planet {} cannot send {} ships", source.id, order.ships);
    }
    if order.ships == 0 || source.id == target.id {
        return;
    }
    state.planets[source.id].ships -= order.ships;
    state.fleets.push(new_fleet(source, target, order.ships));
}

/// Returns the state a turn later, given the orders of both players.
pub fn step(state: &State, orders: &[Order]) -> State {
    let mut next = state.clone();
    for &order in orders {
        launch(&mut next, order);
    }
    for planet in &mut next.planets {
        *planet = future(*planet, &next.fleets, 1);
    }
    for fleet in &mut next.fleets {
        fleet.remaining -= 1;
    }
    next.fleets.retain(|fleet| fleet.remaining > 0);
    next
}

/// Returns a planet as it will be in some turns, if no more fleets are sent.
pub fn future(planet: Planet, fleets: &[Fleet], turns: i64) -> Planet {
    match battles(planet, fleets)
        .iter()
        .rfind(|(turn, _)| *turn <= turns)
    {
        Some(&(turn, after)) => grown(after, turns - turn),
        None => grown(planet, turns),
    }
}

/// Returns each turn on which fleets land on a planet, and the planet after it.
pub fn battles(mut planet: Planet, fleets: &[Fleet]) -> Vec<(i64, Planet)> {
    let mut landings: BTreeMap<i64, [i64; 3]> = BTreeMap::new();
    for fleet in fleets.iter().filter(|fleet| fleet.destination == planet.id) {
        landings.entry(fleet.remaining).or_default()[fleet.owner] += fleet.ships;
    }
    let mut results = Vec::new();
    let mut reached = 0;
    for (turn, forces) in landings {
        planet = fought(grown(planet, turn - reached), forces);
        reached = turn;
        results.push((turn, planet));
    }
    results
}

/// Returns the fewest ships that the owner of `source` must send now to have
/// `target` once every fleet has landed: 0 if it will be theirs anyway.
pub fn ships_needed(source: Planet, target: Planet, fleets: &[Fleet]) -> i64 {
    let trip = distance(source, target);
    let mut ships = 0;
    loop {
        let with_ours = [fleets, &[new_fleet(source, target, ships)]].concat();
        let results = battles(target, &with_ours);
        let (_, settled) = results[results.len() - 1];
        if settled.owner == source.owner {
            return ships;
        }
        // No battle changes sides until the extra ships match its survivors.
        let mut fewest = i64::MAX;
        for (turn, after) in results {
            if turn >= trip {
                fewest = fewest.min(after.ships);
            }
        }
        ships += fewest.max(1);
    }
}

fn new_fleet(source: Planet, target: Planet, ships: i64) -> Fleet {
    let trip = distance(source, target);
    Fleet {
        owner: source.owner,
        ships,
        source: source.id,
        destination: target.id,
        trip,
        remaining: trip,
    }
}

fn grown(mut planet: Planet, turns: i64) -> Planet {
    if planet.owner != NEUTRAL {
        planet.ships += planet.growth * turns;
    }
    planet
}

/// Returns a planet after ships, listed by owner, land on it. The largest force
/// wins, less the second largest. In a tie the planet does not change hands.
fn fought(mut planet: Planet, mut forces: [i64; 3]) -> Planet {
    forces[planet.owner] += planet.ships;
    let mut ranked = forces;
    ranked.sort_unstable();
    let [_, second, first] = ranked;
    if let Some(winner) = forces.iter().position(|&force| force > second) {
        planet.owner = winner;
    }
    planet.ships = first - second;
    planet
}
