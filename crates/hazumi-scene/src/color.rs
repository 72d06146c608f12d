//! CSS colours. Only text that parses as one is kept, so a colour is safe to put in a page or an SVG file.

use std::sync::Arc;

use csscolorparser::NAMED_COLORS;

use crate::{Problem, Result, Value, suggest};

/// A colour, and the way it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Color {
    rgba: [u8; 4],
    text: Arc<str>,
}

impl Color {
    /// Red, green, blue and alpha in sRGB, not premultiplied.
    pub fn rgba(&self) -> [u8; 4] {
        self.rgba
    }

    /// As it was written, less any space round it: nothing but ASCII letters, digits, white space and `#(),.%/*+-`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn background() -> Self {
        Self { rgba: [0xee, 0xee, 0xee, 0xff], text: "#eeeeee".into() }
    }

    pub(crate) fn read(value: &Value) -> Result<Self> {
        let text = value.as_str().map(str::trim).filter(|text| text.len() <= 128).unwrap_or_default();
        let css = if text.eq_ignore_ascii_case("none") { "transparent" } else { text };
        let guess = match csscolorparser::parse(css) {
            // CSS needs the `#`. Without it, "fed" would pass for a colour and not a slip for "red".
            Ok(_) if text.bytes().all(|byte| byte.is_ascii_hexdigit()) => Some(format!("#{text}")),
            Ok(color) => return Ok(Self { rgba: color.to_rgba8(), text: text.into() }),
            Err(_) => {
                let mut names = NAMED_COLORS.keys().map(|name| name.as_str()).chain(["none", "transparent"]);
                suggest::nearest(text, &mut names).map(String::from)
            }
        };
        Err(Problem::expected("a colour", value)
            .with_fix(r##"Write "#ff8800", a CSS name, "rgb(255 136 0)", "oklch(75% 0.18 56)" or "none"."##)
            .or_meant(guess.as_deref()))
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn reads_css_colours() {
        for (text, rgba) in [
            ("#F80", [255, 136, 0, 255]),
            ("#11223344", [0x11, 0x22, 0x33, 0x44]),
            ("RebeccaPurple", [102, 51, 153, 255]),
            ("none", [0; 4]),
            ("rgba(1, 2, 3, 0.5)", [1, 2, 3, 128]),
            ("rgb(100% 0 300 / 20%)", [255, 0, 255, 51]),
            ("hsl(120deg 100% 25%)", [0, 128, 0, 255]),
            ("hsl(-150, 50%, 40%)", [51, 102, 153, 255]),
            ("hsl(0.5turn 100% 50%)", [0, 255, 255, 255]),
            ("hwb(120 20% 20%)", [51, 204, 51, 255]),
            ("oklch(63.7% 0.237 25.331)", [251, 44, 54, 255]),
            ("oklab(0.628 0.225 0.126 / 0.2)", [255, 0, 0, 51]),
            ("lab(54.29 80.8 69.89)", [255, 0, 0, 255]),
            ("lch(29.57 131.2 301.36)", [0, 0, 255, 255]),
            ("color(display-p3 1 0 0)", [255, 0, 0, 255]),
            ("color(srgb 0.2 0.4 0.6)", [51, 102, 153, 255]),
            ("rgb(1 2 3 0.2)", [1, 2, 3, 51]),
            ("rgba(1 , 2 3. / .2)", [1, 2, 3, 51]),
        ] {
            let color = Color::read(&text.into()).unwrap();
            assert_eq!((color.rgba(), color.as_str()), (rgba, text));
        }
    }

    #[test]
    fn space_round_a_colour_is_dropped() {
        assert_eq!(Color::read(&" red ".into()), Color::read(&"red".into()));
    }

    #[test]
    fn a_slip_gets_a_guess() {
        for (text, guess) in [("ff8800", "#ff8800"), ("tomatoe", "tomato"), ("transparant", "transparent")] {
            let fix = format!("Did you mean \"{guess}\"?");
            assert_eq!(Color::read(&text.into()).unwrap_err().fix(), Some(&*fix));
        }
    }

    #[test]
    fn refuses_all_other_text() {
        for text in [
            "",
            "#12",
            "#ééé",
            "url(x)",
            "red\" onload=\"x",
            "rgb(1 2 3);x",
            "rgb(1 2 3 4 5)",
            "rgb(1 2 <)",
            "rgb(from red r g calc(<))",
            "rgb(from \"<\" r g b)",
            "rgb(nan 0 0)",
        ] {
            assert!(Color::read(&text.into()).is_err(), "{text}");
        }
    }
}
