//! Numbers in messages.

/// A number to 15 significant digits, so that 0.1 + 0.2 reads as 0.3.
pub fn show_number(number: f64) -> String {
    format!("{:?}", format!("{number:.14e}").parse().unwrap_or(number))
}
