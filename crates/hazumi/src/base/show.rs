//! Numbers in messages.

/// A number in the fewest digits that read back as it.
pub fn show_number(number: f64) -> String {
    ryu::Buffer::new().format(number).into()
}
