//! CSS colours. Only text that parses as one is kept, so a colour is safe to put in a page or an SVG file.

use std::sync::Arc;

use crate::{Problem, Result, Value, decimal, suggest};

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

    /// As it was written: nothing but ASCII letters, digits, spaces and `#(),.%/+-`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn background() -> Self {
        Self { rgba: [0xee, 0xee, 0xee, 0xff], text: "#eeeeee".into() }
    }

    pub(crate) fn read(value: &Value) -> Result<Self> {
        let text = value.as_str().filter(|text| text.len() <= 128).unwrap_or_default();
        if let Some(rgba) = parse(&text.to_ascii_lowercase()) {
            return Ok(Self { rgba, text: text.into() });
        }
        let problem = Problem::expected("a colour", value)
            .with_fix(r##"Write "#ff8800", a CSS name, "rgb(255 136 0)", "hsl(32 100% 50%)" or "none"."##);
        Err(match hex(text) {
            Some(_) => problem.or_meant(Some(&format!("#{text}"))),
            None => problem.or_meant(suggest::nearest(text, &mut named().map(|(name, _)| name))),
        })
    }
}

fn named() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.split(' ').filter_map(|entry| entry.split_once('#'))
}

fn parse(text: &str) -> Option<[u8; 4]> {
    if let Some(digits) = text.strip_prefix('#') {
        return hex(digits);
    }
    let Some((function, arguments)) = text.split_once('(') else {
        return hex(named().find(|(name, _)| *name == text)?.1);
    };
    let mut words = arguments.strip_suffix(')')?.split([' ', ',', '/']).filter(|word| !word.is_empty());
    let [a, b, c] = [words.next()?, words.next()?, words.next()?];
    let [red, green, blue] = match function {
        "rgb" | "rgba" => [share(a, 255.0)?, share(b, 255.0)?, share(c, 255.0)?],
        "hsl" | "hsla" => match decimal::split(a)? {
            (hue, "" | "deg") => from_hsl(hue, share(b, 100.0)?, share(c, 100.0)?),
            _ => return None,
        },
        _ => return None,
    };
    let alpha = words.next().map_or(Some(1.0), |word| share(word, 1.0))?;
    words.next().is_none().then(|| [red, green, blue, alpha].map(|share| (share * 255.0 + 0.5) as u8))
}

fn hex(digits: &str) -> Option<[u8; 4]> {
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut rgba = [255; 4];
    for (channel, pair) in rgba.iter_mut().zip(digits.as_bytes().chunks(width)) {
        *channel = (digit(pair[0])? * 16 + digit(pair[width - 1])?) as u8;
    }
    Some(rgba)
}

/// A percentage, or a number out of `whole`, as 0 to 1.
fn share(word: &str, whole: f64) -> Option<f64> {
    match decimal::split(word)? {
        (number, "") => Some((number / whole).clamp(0.0, 1.0)),
        (number, "%") => Some((number / 100.0).clamp(0.0, 1.0)),
        _ => None,
    }
}

/// Each channel is a trapezoid wave over the twelve hours of the colour wheel.
fn from_hsl(hue: f64, saturation: f64, lightness: f64) -> [f64; 3] {
    let swing = saturation * lightness.min(1.0 - lightness);
    [0.0, 8.0, 4.0].map(|phase| {
        let turns = phase / 12.0 + hue / 360.0;
        let hour = 12.0 * (turns - turns.floor());
        lightness - swing * (hour - 3.0).min(9.0 - hour).clamp(-1.0, 1.0)
    })
}

/// The named colours of CSS Color 4.
const NAMES: &str = "\
    none#0000 transparent#0000 \
    aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc \
    bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a \
    burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 \
    cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b \
    darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b \
    darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000 \
    darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkslategrey#2f4f4f \
    darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969 \
    dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 \
    fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 \
    green#008000 greenyellow#adff2f grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c \
    indigo#4b0082 ivory#fffff0 khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 \
    lemonchiffon#fffacd lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 \
    lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a \
    lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 \
    lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff \
    maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db \
    mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc \
    mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5 \
    navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500 \
    orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee \
    palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd \
    powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 \
    saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d \
    silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa \
    springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 \
    turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 \
    yellowgreen#9acd32";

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
        ] {
            let color = Color::read(&text.into()).unwrap();
            assert_eq!((color.rgba(), color.as_str()), (rgba, text));
        }
    }

    #[test]
    fn refuses_all_other_text() {
        for text in
            ["", "#12", "#ééé", "url(x)", "red\" onload=\"x", "rgb(1 2 3);x", "rgb(1 2 3 4 5)", "rgb(1 2 <)"]
        {
            assert!(Color::read(&text.into()).is_err(), "{text}");
        }
    }
}
