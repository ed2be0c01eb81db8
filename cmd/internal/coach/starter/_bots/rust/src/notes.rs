//! Shows what the bot thinks, in the viewer and in `planetwars ask --explain`.

use std::env;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

use crate::model::Order;

static LINES: Mutex<String> = Mutex::new(String::new());
static TURN: AtomicUsize = AtomicUsize::new(0);

/// Draws an arrow between two planets.
pub fn arrow(source: usize, destination: usize, text: &str) {
    let text = quote(text);
    add(format!(
        r#""arrow":[{source},{destination}],"label":{text}"#
    ));
}

/// Writes beside a planet.
pub fn label(planet: usize, text: &str) {
    add(format!(r#""planet":{planet},"label":{}"#, quote(text)));
}

/// Adds this turn's point to a chart, unless it is infinite or NaN.
pub fn number(name: &str, value: f64) {
    if value.is_finite() {
        add(format!(r#""numbers":{{{}:{value:?}}}"#, quote(name)));
    }
}

/// A move in a search, with all that was searched after it.
pub struct Node {
    pub label: String,
    pub orders: Vec<Order>,
    /// The worth to the bot.
    pub value: f64,
    /// "leaf", or the "max", "min" or "mean" of its children.
    pub kind: &'static str,
    /// The search left this move out.
    pub cut: bool,
    pub children: Vec<Node>,
}

impl Node {
    pub fn new(text: &str, orders: &[Order]) -> Node {
        Node {
            label: text.to_owned(),
            orders: orders.to_vec(),
            value: 0.0,
            kind: "leaf",
            cut: false,
            children: Vec::new(),
        }
    }

    /// Returns a new child.
    pub fn add(&mut self, text: &str, orders: &[Order]) -> &mut Node {
        self.children.push(Node::new(text, orders));
        self.children.last_mut().unwrap()
    }
}

/// Reports whether somebody wants this turn's tree.
pub fn wants_tree() -> bool {
    env::var("PLANETWARS_EXPLAIN") == Ok(TURN.load(Ordering::Relaxed).to_string())
}

/// Shows a search, if somebody wants it.
pub fn tree(root: &Node) {
    if wants_tree() {
        add(format!(r#""tree":{}"#, json(root)));
    }
}

pub fn begin_turn(turn: usize) {
    TURN.store(turn, Ordering::Relaxed);
    LINES.lock().unwrap().clear();
}

/// Writes the turn's notes, all at once.
pub fn write() {
    eprint!("{}", LINES.lock().unwrap());
}

fn add(fields: String) {
    LINES.lock().unwrap().extend(["@note {", &fields, "}\n"]);
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '\0'..='\x1f' | '"' | '\\' => quoted += &format!("\\u{:04x}", c as u32),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

fn json(node: &Node) -> String {
    // JSON has neither NaN nor infinity.
    let (text, value) = if node.value.is_nan() {
        (quote(&format!("{} (NaN)", node.label)), 0.0)
    } else {
        (quote(&node.label), node.value.clamp(-1e308, 1e308))
    };
    let numbers = |o: &Order| [o.source as i64, o.destination as i64, o.ships];
    let orders: Vec<_> = node.orders.iter().map(numbers).collect();
    let children: Vec<_> = node.children.iter().map(json).collect();
    format!(
        r#"{{"label":{text},"orders":{orders:?},"value":{value:?},"kind":{},"cut":{},"children":[{}]}}"#,
        quote(node.kind),
        node.cut,
        children.join(",")
    )
}
