use serde_json::{Value, json};

use super::OldPageRecord;
use crate::diagnostic::Source;
use crate::formats::{ReadOptions, read};

fn grid(cells: &str, cell: impl Fn(usize, u32) -> Value) -> Value {
    let all: Vec<Value> = cells.char_indices().map(|(at, it)| cell(at, it as u32 - 48)).collect();
    all.chunks(cells.len().isqrt()).collect()
}

/// Each key is the one in the page that release 0.2 wrote for that puzzle.
#[test]
fn a_link_that_is_now_read_differently_keeps_its_old_name() {
    let blank = grid("0000000000000000", |_, _| json!({}));
    let jigsaw = |regions| grid(regions, |_, region| json!({"region": region}));
    let filled = grid("1234341221434321", |at, value| json!({"value": value, "given": at < 4}));
    let closed = json!([{"lines": [["R1C1", "R1C2", "R2C2", "R2C1", "R1C1"]]}]);
    let crossing = json!([{"lines": [["R1C1", "R1C2", "R2C3", "R2C2", "R1C1", "R2C1"]]}]);
    let (pieces, odd) = (jigsaw("0001201122132333"), json!([{"cell": "R1C1"}]));
    for (puzzle, key) in [
        (json!({"grid": blank, "whispers": crossing}), "cf5d64b0ec629580"),
        (json!({"grid": blank, "renban": closed}), "4ce59810e6d91c5e"),
        (json!({"grid": blank, "thermometer": closed}), "b31031e5ead5c543"),
        (json!({"grid": blank, "disjointgroups": true}), "3aff34b160a635de"),
        (json!({"grid": pieces, "disjointgroups": true, "odd": odd}), "ad8ff4d6fbeee0b0"),
        (json!({"grid": jigsaw("001021221"), "disjointgroups": true}), "df1b421d4c77ee28"),
        (json!({"grid": filled}), "f5ba0bc637776ba5"),
    ] {
        let reading = read(&Source::new("a.json", puzzle.to_string()), ReadOptions::default());
        assert!(OldPageRecord::keys(&reading.unwrap().boards[0]).contains(&key.into()), "{puzzle}");
    }
}
