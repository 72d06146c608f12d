//! SVG as text: keeping users' words out of the markup, and reading it back with fonts.

use std::sync::LazyLock;

use anyhow::Result;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

/// A font is built in, so that text appears on a machine with none. The machine's own supply other scripts.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(epaint_default_fonts::HACK_REGULAR.to_vec());
        fonts.load_system_fonts();
        fonts.set_monospace_family("Hack");
        // Serif is the last resort for any family that is missing.
        if fonts.query(&fontdb::Query { families: &[fontdb::Family::Serif], ..Default::default() }).is_none()
        {
            fonts.set_serif_family("Hack");
        }
        fonts
    })
});

/// For an element's text or an attribute's value.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn parse(svg: &[u8]) -> Result<Tree> {
    let mut resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    // As in a browser, an SVG used as an image can't pull in other files.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    Ok(Tree::from_data(svg, &Options::default(), &resolvers)?)
}
