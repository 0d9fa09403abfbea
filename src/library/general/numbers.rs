//! Integers and decimals.

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Role::Function;
use crate::runtime::{
    Argument, Arguments, Builtin, Context, Parameter, Result, Sequence, Topic, Value, as_integer,
};

const X: Parameter = Parameter::new("x");
const N: Parameter = Parameter::new("n");
const XS: Parameter = Parameter::new("xs");
const PLACES: Parameter = Parameter::new("places").optional();

pub(crate) const TOPIC: Topic = Topic {
    title: "Numbers",
    samples: "",
    builtins: &[
        Builtin {
            name: "int",
            role: Function(&[X]),
            help: "Converts a string, a player or a decimal to an integer. A decimal loses its fraction.",
            example: ("print int(\"41\") + int(p1), int(-2.7)", "42 -2\n"),
            run: int,
        },
        Builtin {
            name: "decimal",
            role: Function(&[X]),
            help: "Converts an integer or a string to a decimal.",
            example: ("print decimal(7) / 2, decimal(\"0.25\")", "3.5 0.25\n"),
            run: decimal,
        },
        Builtin {
            name: "round",
            role: Function(&[X, PLACES]),
            help: "Rounds to the nearest integer; halves go away from zero. With `places`, it rounds a decimal to that many digits after the point.",
            example: ("print round(2.5), round(3.14159, 2)", "3 3.14\n"),
            run: round,
        },
        Builtin {
            name: "abs",
            role: Function(&[X]),
            help: "A number without its sign.",
            example: ("print abs(-4), abs(-0.5)", "4 0.5\n"),
            run: |_, args| match *args.get(X).value {
                Value::Integer(n) => n.checked_abs().map(Value::from).ok_or_else(Value::overflow),
                _ => Ok(Value::Decimal(args.get(X).number()?.abs())),
            },
        },
        Builtin {
            name: "sqrt",
            role: Function(&[X]),
            help: "The square root, as a decimal.",
            example: ("print sqrt(16), sqrt(2)", "4.0 1.4142135623730951\n"),
            run: |_, args| match args.get(X).number()? {
                x if x >= 0.0 => Ok(Value::Decimal(x.sqrt())),
                _ => Err(args.get(X).error(Code::BadValue, "a number below 0 has no square root")),
            },
        },
        Builtin {
            name: "log",
            role: Function(&[X]),
            help: "The natural logarithm, as a decimal. For another base, divide: `log(x) / log(2)`.",
            example: ("print log(1), round(log(1000) / log(10))", "0.0 3\n"),
            run: |_, args| match args.get(X).number()? {
                x if x > 0.0 => Ok(Value::Decimal(libm::log(x))),
                _ => {
                    Err(args.get(X).error(Code::BadValue, "only a number above 0 has a logarithm"))
                }
            },
        },
        Builtin {
            name: "pow",
            role: Function(&[X, N]),
            help: "`x` to the power `n`. The result is an integer if both are integers.",
            example: ("print pow(2, 10), pow(2.0, -1)", "1024 0.5\n"),
            run: pow,
        },
        Builtin {
            name: "sum",
            role: Function(&[XS]),
            help: "The sum of a list of numbers.",
            example: ("print sum(1..100), sum([0.5, 1])", "5050 1.5\n"),
            run: |cx, args| match total(cx, args.get(XS))? {
                (whole, None) => {
                    i64::try_from(whole).map(Value::from).map_err(|_| Value::overflow())
                }
                (whole, Some(decimals)) => Value::decimal(whole as f64 + decimals),
            },
        },
        Builtin {
            name: "mean",
            role: Function(&[XS]),
            help: "The average of a list of numbers, as a decimal.",
            example: ("print mean([1, 2])", "1.5\n"),
            run: mean,
        },
    ],
};

fn int(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let argument = args.get(X);
    match argument.value {
        Value::Integer(_) => Ok(argument.value.clone()),
        Value::Decimal(decimal) => whole(decimal.trunc()),
        Value::Player(player) => Ok(player.number().into()),
        Value::Text(text) => {
            cx.charge_reading(text)?;
            text.trim()
                .parse::<i64>()
                .map(Value::from)
                .map_err(|_| misspelt(argument, "an integer"))
        }
        _ => Err(argument.is_not("a string, a player or a number")),
    }
}

fn decimal(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let argument = args.get(X);
    let Value::Text(text) = argument.value else {
        let number = argument.value.number().map(Value::Decimal);
        return number.ok_or_else(|| argument.is_not("a number or a string"));
    };
    cx.charge_reading(text)?;
    // Rust reads the words `inf` and `nan` too.
    let number = text.trim().parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()));
    Value::decimal(number.ok_or_else(|| misspelt(argument, "a number"))?)
}

fn misspelt(text: Argument<'_>, wanted: &str) -> Diagnostic {
    text.error(Code::BadValue, format!("{} is not {wanted}", text.value.preview(40)))
}

fn whole(decimal: f64) -> Result<Value> {
    as_integer(decimal).map(Value::from).ok_or_else(Value::overflow)
}

fn round(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let number = args.get(X);
    let places = args.optional(PLACES).map(Argument::integer).transpose()?;
    match (number.value, places.map(|places| places.clamp(-400, 400) as i32)) {
        (&Value::Integer(integer), places) => {
            let dropped = places.unwrap_or(0).clamp(-20, 0).unsigned_abs();
            let rounded = without_digits(integer.into(), dropped) * 10_i128.pow(dropped);
            i64::try_from(rounded).map(Value::from).map_err(|_| Value::overflow())
        }
        (_, None) => whole(number.number()?.round()),
        (_, Some(places)) => Value::decimal(rounded(number.number()?, places)),
    }
}

/// It rounds the digits that `decimal` prints as: 2.675 is in truth a little less, but gives 2.68.
fn rounded(decimal: f64, places: i32) -> f64 {
    let round = || {
        let printed = format!("{decimal:e}");
        let (mantissa, exponent) = printed.split_once('e')?;
        let after_point = mantissa.split_once('.').map_or(0, |(_, digits)| digits.len() as i32);
        let dropped = u32::try_from(after_point - exponent.parse::<i32>().ok()? - places).ok()?;
        let kept = without_digits(mantissa.replace('.', "").parse().ok()?, dropped.min(20));
        format!("{kept}e{}", -places).parse().ok()
    };
    round().unwrap_or(decimal)
}

/// Drops an integer's last digits, with halves going away from zero.
const fn without_digits(integer: i128, count: u32) -> i128 {
    let unit = 10_i128.pow(count);
    (integer + integer.signum() * (unit / 2)) / unit
}

fn pow(_: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let (base, exponent) = (args.get(X), args.get(N));
    if let (&Value::Integer(x), &Value::Integer(n)) = (base.value, exponent.value) {
        if n < 0 && x.unsigned_abs() > 1 {
            let error =
                exponent.error(Code::BadValue, "a negative power of an integer is not an integer");
            return Err(error.help(format!("make the base a decimal: `pow({x}.0, {n})`")));
        } else if n < 0 && x == 0 {
            return Err(Value::division_by_zero());
        }
        // Beyond 64, only 0, 1 and -1 have a power that fits, and only its parity counts.
        let n = n.unsigned_abs().min(64 + n.unsigned_abs() % 2) as u32;
        return x.checked_pow(n).map(Value::from).ok_or_else(Value::overflow);
    }
    // The system's `pow` differs in its last digit from one machine to the next.
    match libm::pow(base.number()?, exponent.number()?) {
        power if power.is_nan() => {
            Err(base.error(Code::BadValue, "a number below 0 has only whole powers"))
        }
        power if power.is_infinite() && base.number()? == 0.0 => Err(Value::division_by_zero()),
        power => Value::decimal(power),
    }
}

/// The sum of a list's integers, and that of its decimals if it has any.
fn total(cx: &mut Context<'_>, list: Argument<'_>) -> Result<(i128, Option<f64>)> {
    let items = list.sequence()?;
    if let Sequence::Range(range) = items
        && !range.of_players
    {
        let ends = i128::from(range.first) + i128::from(range.last);
        return Ok((ends.saturating_mul(range.len().into()) / 2, None));
    }
    let (mut whole, mut decimals) = (0, None);
    for item in items.iter() {
        match item {
            Value::Integer(integer) => whole += i128::from(integer),
            _ => *decimals.get_or_insert(0.0) += list.item(&item, "a number", Argument::number)?,
        }
    }
    cx.meter.charge(items.len() as usize / 8).map(|()| (whole, decimals))
}

fn mean(cx: &mut Context<'_>, args: Arguments<'_>) -> Result<Value> {
    let list = args.get(XS);
    let (whole, decimals) = total(cx, list)?;
    match list.sequence()?.len() {
        0 => Err(list.error(Code::BadValue, "this is empty, so it has no mean")),
        count => Value::decimal((whole as f64 + decimals.unwrap_or(0.0)) / count as f64),
    }
}
