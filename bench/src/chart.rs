//! The speed table as a bar chart in SVG.

use std::fmt::Write;

use crate::engines::Engine;

/// In px: where the bars start, the longest bar, and the pitch of the bars.
const LEFT: f64 = 90.0;
const LONGEST: f64 = 430.0;
const PITCH: f64 = 16.0;

/// A scene, with the milliseconds of each engine that ran it.
pub type Row = (String, Vec<(Engine, f64)>);

fn colour(engine: Engine) -> &'static str {
    match engine {
        Engine::Hazumi => "#e4572e",
        Engine::Box2D => "#4c78a8",
        _ => "#8a9199",
    }
}

pub fn draw(rows: &[Row]) -> Result<String, std::fmt::Error> {
    let slowest = rows.iter().flat_map(|(_, times)| times).fold(0.0_f64, |most, &(_, time)| most.max(time));
    let group = |(_, times): &Row| PITCH * (times.len() + 1) as f64;
    let height = 44.0 + rows.iter().map(group).sum::<f64>();
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(svg, r#"<rect width="640" height="{height}" fill="white"/>"#)?;
    writeln!(svg, r#"<text x="{LEFT}" y="24" font-size="14">Milliseconds a step; shorter is better</text>"#)?;
    for (row, (scene, times)) in rows.iter().enumerate() {
        let top = 44.0 + rows[..row].iter().map(group).sum::<f64>();
        writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end" font-weight="bold">{scene}</text>"#,
            LEFT - 10.0,
            top + 11.0
        )?;
        for (index, (engine, time)) in times.iter().enumerate() {
            let colour = colour(*engine);
            let (y, width) = (top + PITCH * index as f64, LONGEST * time / slowest);
            // Three significant figures.
            let decimals = (2.0 - libm::log10(*time).floor()).clamp(0.0, 6.0) as usize;
            writeln!(svg, r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="14" fill="{colour}"/>"#)?;
            writeln!(
                svg,
                r#"<text x="{:.1}" y="{}">{engine:?} {time:.decimals$}</text>"#,
                LEFT + width + 6.0,
                y + 11.0
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}
