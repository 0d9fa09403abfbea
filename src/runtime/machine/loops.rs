//! `for`. Its three registers hold the items, the position and the present item.

use super::Machine;
use crate::runtime::bytecode::Register;
use crate::runtime::{Result, Value};

impl Machine<'_, '_> {
    pub(super) fn start_loop(&mut self, first: Register) -> Result {
        let state = self.run_of(first, 2);
        let position = match &state[0] {
            // A range of integers becomes a count of those left, and the next one.
            Value::Range(range) if !range.of_players => {
                let (count, first) = (range.len() as i64, range.first);
                state[0] = Value::Integer(count);
                first
            }
            Value::List(_) | Value::Range(_) | Value::Text(_) | Value::Map(_) => 0,
            &Value::Integer(n) => {
                return Err(state[0]
                    .is_not("a list, a string or a map")
                    .help(format!("to count, write `1..{n}`")));
            }
            other => return Err(other.is_not("a list, a string or a map")),
        };
        state[1].set(Value::Integer(position));
        Ok(())
    }

    /// Moves on to the next item, and tells whether there was more.
    pub(super) fn advance_loop(&mut self, first: Register) -> bool {
        let [items, Value::Integer(position), item] = self.run_of(first, 3) else { return false };
        let at = *position as usize;
        let next = match items {
            Value::Integer(0) => None,
            Value::Integer(left) => {
                *left -= 1;
                Some((Value::Integer(*position), 1))
            }
            Value::Text(text) => text[at..].chars().next().map(|c| (c.into(), c.len_utf8())),
            Value::Map(map) => map.key_from(at).map(|(place, key)| (key.clone(), place + 1 - at)),
            _ => items
                .sequence()
                .filter(|items| (at as u64) < items.len())
                .map(|items| (items.item(at as u64), 1)),
        };
        let Some((next, advance)) = next else { return false };
        *position = position.wrapping_add(advance as i64);
        *item = next;
        true
    }
}
