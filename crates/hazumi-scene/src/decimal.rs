//! Numbers inside strings, as in `"15deg"` and `"rgb(0 0 0 / 0.5)"`.
//!
//! The standard parser would add about 10 kB of tables to the WebAssembly download. This one is correctly
//! rounded for everyday numbers (15 digits and exponents within ±22), and gives the same bits everywhere.

/// The number at the start of `text`, and what follows it.
pub(crate) fn split(text: &str) -> Option<(f64, &str)> {
    let (sign, rest) = split_sign(text);
    let (whole, rest) = split_digits(rest);
    let (fraction, mut rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = -(fraction.len() as f64);
    if let Some((sign, after)) = rest.strip_prefix(['e', 'E']).map(split_sign) {
        let (digits, after) = split_digits(after);
        if !digits.is_empty() {
            exponent += sign * append_digits(0.0, digits);
            rest = after;
        }
    }
    let digits = append_digits(append_digits(0.0, whole), fraction);
    let scale = (0..exponent.abs().min(400.0) as u32).fold(1.0, |scale, _| scale * 10.0);
    let number = sign * if exponent < 0.0 { digits / scale } else { digits * scale };
    number.is_finite().then_some((number, rest))
}

fn split_sign(text: &str) -> (f64, &str) {
    text.strip_prefix('-').map_or((1.0, text.strip_prefix('+').unwrap_or(text)), |rest| (-1.0, rest))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at_checked(text.bytes().take_while(u8::is_ascii_digit).count()).unwrap_or_default()
}

fn append_digits(number: f64, digits: &str) -> f64 {
    digits.bytes().fold(number, |number, digit| number * 10.0 + f64::from(digit - b'0'))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn agrees_with_the_standard_parser() {
        for text in ["0", "15", "-22.5", "+.1", "3.", "0.000123", "1e-7", "1.5E+3", "359.999999999999"] {
            assert_eq!(split(&format!("{text}deg")), Some((text.parse().unwrap(), "deg")), "{text}");
        }
        assert_eq!(split("2em"), Some((2.0, "em")));
        for text in ["", "-", ".", "deg", "NaN", "1e999"] {
            assert_eq!(split(text), None, "{text}");
        }
    }
}
