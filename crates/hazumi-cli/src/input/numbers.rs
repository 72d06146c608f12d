//! Numbers as they are written round the world: `1234.5`, `1,234.5`, `1.234,5`, `1 234,5`.

const MARKS: [char; 2] = ['.', ','];
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The decimal mark, if the cell is a number with only one of them.
pub fn decimal_mark(cell: &str) -> Option<char> {
    match MARKS.map(|mark| with_mark(cell, mark)) {
        [Some(_), None] => Some('.'),
        [None, Some(_)] => Some(','),
        _ => None,
    }
}

/// `file_mark` settles the likes of `1,234`. An error is worded to follow the cell's text.
pub fn parse(cell: &str, file_mark: Option<char>) -> Result<f64, String> {
    match (MARKS.map(|mark| with_mark(cell, mark)), file_mark) {
        ([None, None], _) => Err("is not a number".into()),
        ([Some(value), None] | [None, Some(value)], _) => Ok(value),
        ([Some(value), _], Some('.')) | ([_, Some(value)], Some(',')) => Ok(value),
        ([Some(a), Some(b)], _) if a == b => Ok(a),
        ([Some(a), Some(b)], _) => Err(format!(
            "could be {a} or {b}. Write it without a thousands separator, or with a fourth decimal"
        )),
    }
}

fn with_mark(cell: &str, mark: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(mark).map_or((cell, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<_> = whole.split(|c| MARKS.contains(&c) || SPACERS.contains(&c)).collect();
    if let [first, rest @ ..] = groups.as_slice()
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|group| group.len() == 3);
        if !is_grouped || !rest.concat().bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
    }
    let plain = groups.concat() + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default();
    plain.parse().ok().filter(|value: &f64| value.is_finite())
}
