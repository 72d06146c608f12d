//! Numbers in messages. The standard formatting would add about 10 kB to the WebAssembly download.

/// A number to 15 significant digits, laid out as `{:?}` would.
pub fn show_number(number: f64) -> String {
    let sign = if number < 0.0 { "-" } else { "" };
    if !number.is_finite() || number == 0.0 {
        return format!(
            "{sign}{}",
            if number.is_nan() {
                "NaN"
            } else if number == 0.0 {
                "0.0"
            } else {
                "inf"
            }
        );
    }
    // Scales by exact powers of ten, as few as possible, until there are 15 digits before the point.
    let (mut scaled, mut exponent) = (number.abs(), 14_i32);
    while !(1e14..1e15).contains(&scaled) {
        let (mut power, mut places) = (10.0, 1);
        while places < 22 && (scaled * power < 1e14 || scaled / power >= 1e15) {
            (power, places) = (power * 10.0, places + 1);
        }
        (scaled, exponent) = if scaled < 1e14 {
            (scaled * power, exponent - places)
        } else {
            (scaled / power, exponent + places)
        };
    }
    let digits = ((scaled + 0.5) as u64).to_string();
    let exponent = exponent + digits.len() as i32 - 15;
    let digits = digits.trim_end_matches('0');
    let whole = exponent.unsigned_abs() as usize + 1;
    // Slicing that can panic would bring in 3 kB of tables for its message.
    let split = |place| digits.split_at_checked(place).unwrap_or((digits, ""));
    let ((before, after), (first, rest)) = (split(whole), split(1));
    match exponent {
        -4..0 => format!("{sign}0.{}{digits}", "0".repeat(whole - 2)),
        0..16 if !after.is_empty() => format!("{sign}{before}.{after}"),
        0..16 => format!("{sign}{digits}{}.0", "0".repeat(whole - digits.len())),
        _ => format!("{sign}{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." }),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn everyday_numbers_look_as_they_usually_do() {
        let small = [0.0, 1.0, -1.5, 0.01, 0.3, 45.0, 720.25, 1e-4, 1.5e-7, 0.1 + 0.7, 99999.5];
        for number in small.into_iter().chain([1e12, 1e15, 1e16, -2.5e30, 1e300, f64::NAN, f64::NEG_INFINITY])
        {
            let rounded: f64 = format!("{number:.14e}").parse().unwrap();
            assert_eq!(super::show_number(number), format!("{rounded:?}"));
        }
    }
}
