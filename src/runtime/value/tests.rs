//! Each container against a plain model of it, with earlier copies kept to show any aliasing.

use indexmap::IndexMap;
use proptest::prelude::*;

use super::*;
use crate::meter::{Meter, memory};
use crate::rules::samples::seeded;
use crate::syntax::tree::Arithmetic;

fn range(first: usize, last: usize) -> Value {
    Range { first: first as i64, last: last as i64, of_players: false }.into()
}

/// Cuts, extends and indexes a value, and does the same to its items.
fn agrees_with_a_vector(whole: fn(&[char]) -> Value, steps: &[(u8, usize, usize)]) {
    let letter = |n: usize| ['a', 'é', '€', '😀', 'z'][n % 5];
    let mut model: Vec<char> = (0..4500).map(|n| letter(n * n / 3)).collect();
    let (mut value, mut kept, meter) = (whole(&model), Vec::new(), &mut Meter::unlimited());
    for &(action, a, b) in steps {
        let at = (a * 40 + b) % model.len().max(1);
        match action {
            0 | 1 if a + b < model.len() => {
                value = value.index(&range(a + 1, model.len() - b), meter).unwrap();
                model = model[a..model.len() - b].to_vec();
            }
            2 if a % 2 == 0 => kept.push((value.clone(), model.clone())),
            // As when a function returns a changed argument: the old value goes after the write.
            2 => drop(kept.pop()),
            3 if matches!(value, Value::List(_)) && !model.is_empty() => {
                value.change(&[(at + 1).into()], Mutation::Set, 'x'.into(), meter).unwrap();
                model[at] = 'x';
            }
            5 | 6 => {
                let front: Vec<char> = (b..b + a).map(letter).collect();
                let mut longer = whole(&front);
                longer.apply(Arithmetic::Add, &value.clone()).unwrap();
                (value, model) = (longer, [front, model].concat());
            }
            _ => {
                let more: Vec<char> = (0..a).map(letter).collect();
                value.apply(Arithmetic::Add, &whole(&more)).unwrap();
                model.extend(more);
            }
        }
        if let Some(&item) = model.get(at) {
            assert_eq!(value.index(&(at + 1).into(), meter).unwrap(), item.into());
        }
    }
    for (value, model) in kept.into_iter().chain([(value, model)]) {
        assert_eq!((value.count(), &value), (Some(model.len() as u64), &whole(&model)));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn lists_and_strings_agree_with_vectors(steps in prop::collection::vec((0..7_u8, 0..12_usize, 0..12_usize), 0..60)) {
        let held = memory::held();
        agrees_with_a_vector(|items| Value::list(items.iter().copied()).unwrap(), &steps);
        agrees_with_a_vector(|items| items.iter().collect::<String>().into(), &steps);
        prop_assert_eq!(memory::held(), held);
    }

    #[test]
    fn a_map_agrees_with_indexmap(steps in prop::collection::vec((0..9_u8, -20..20_i64, 0..4_u32), 0..400)) {
        let (mut map, mut model, mut kept) = (Rc::new(Map::default()), IndexMap::new(), Vec::new());
        let meter = &mut Meter::unlimited();
        for (action, number, kind) in steps {
            // Among these are integers that differ only above the bits of a fingerprint.
            let key = if kind == 3 { Value::from(number.to_string()) } else { Value::from(number + (i64::from(kind) << 31)) };
            let name = key.preview(40);
            prop_assert_eq!(map.get_cloned(&key, meter).unwrap(), model.get(&name).cloned());
            prop_assert_eq!(map.len(), model.len());
            if number % 4 == 0 {
                prop_assert_eq!(map.key_list().unwrap(), Value::list(map.keys().cloned()).unwrap());
                prop_assert_eq!(map.value_list().unwrap(), Value::list(model.values().cloned()).unwrap());
            }
            match action {
                0 if number % 2 == 0 => kept.push((Rc::clone(&map), model.clone())),
                0 => drop(kept.pop()),
                1..3 => {
                    map = map.without(&key, meter).unwrap();
                    model.shift_remove(&name);
                }
                _ => {
                    overlay::make_mut(&mut map).insert(key, action.into()).unwrap();
                    model.insert(name, Value::from(action));
                }
            }
        }
        for (map, model) in kept.into_iter().chain([(map, model)]) {
            prop_assert!(map.entries().map(|(key, value)| (key.preview(40), value.clone())).eq(model));
        }
    }

    #[test]
    fn a_decimal_reads_back_from_its_text(bits in any::<u64>()) {
        prop_assume!(f64::from_bits(bits).is_finite());
        let text = Value::Decimal(f64::from_bits(bits)).preview(40);
        prop_assert!(text.contains('.') && crate::syntax::parse(&text).errors.is_empty(), "{}", text);
        prop_assert_eq!(text.parse(), Ok(f64::from_bits(bits)));
    }
}
