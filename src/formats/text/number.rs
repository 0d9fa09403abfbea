use super::{Slice, is_padding};

/// The whole number that a spreadsheet or numpy wrote as `5.0`, `5,0`, `5.` or `5.000e+00`.
pub(crate) fn whole_decimal(text: &str) -> Option<u8> {
    let (whole, fraction) = text.split_once(['.', ','])?;
    if !is_digits(whole) || whole.len() > 2 {
        return None;
    }
    let number: f64 = format!("{whole}.{fraction}").parse().ok()?;
    let is_whole = number.fract() == 0.0 && number < 100.0;
    is_whole.then_some(number as u8)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A row such as `4.0,,2.0`, as it would be in whole numbers: `4,,2`.
pub(crate) fn without_decimals(row: Slice<'_>) -> Option<String> {
    let has_decimal_commas = row.text.contains(",0") && row.trim().text.contains([';', '\t']);
    let has_decimals =
        has_decimal_commas || [".0", "nan", "NaN"].iter().any(|mark| row.text.contains(mark));
    if !has_decimals || !row.trim().text.contains(is_padding) {
        return None;
    }
    let (mut plain, mut rest) = (String::new(), row);
    for word in row.words(|c| is_padding(c) && !(c == ',' && has_decimal_commas)) {
        let number = whole_decimal(word.text).or_else(|| word.text.parse().ok());
        plain += rest.before(word).text;
        plain += &number.map(|number| number.to_string()).or_else(|| no_number(word.text))?;
        rest = rest.after(word);
    }
    Some(plain + rest.text)
}

/// Whether it is a program's word for a missing number.
pub(crate) fn is_missing(text: &str) -> bool {
    ["nan", "none", "null", "nil"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn no_number(text: &str) -> Option<String> {
    text.eq_ignore_ascii_case("nan").then(String::new)
}
