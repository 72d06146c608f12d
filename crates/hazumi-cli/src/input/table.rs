//! Finds the table in a CSV as spreadsheets save it: any usual encoding and delimiter, under any title.

use super::Fault;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Lines searched for the header.
const TITLE_LINES: usize = 100;

pub struct Row {
    /// In the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Table {
    pub delimiter: u8,
    /// Its cells are in lower case, without units.
    pub header: Row,
    /// The text from the header's line on.
    text: String,
}

impl Table {
    /// The header is the line that names most of `columns`.
    pub fn find(bytes: &[u8], columns: &[&str]) -> Result<Self, Fault> {
        let fault = |message: &str| Fault { line: 1, message: message.into() };
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(fault("this is a workbook or an archive. Save the sheet as CSV"));
        }
        // Everything that is used is ASCII, so a legacy encoding only garbles text that is ignored.
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        let (mut best, mut most, mut offset) = (None, 0, 0);
        for (index, line) in text.split_inclusive('\n').enumerate().take(TITLE_LINES) {
            for delimiter in DELIMITERS {
                let Some(row) = rows(line, delimiter, index + 1).next() else { continue };
                let header = Row { cells: row.cells.iter().map(|cell| column_name(cell)).collect(), ..row };
                let named =
                    columns.iter().filter(|&name| header.cells.iter().any(|cell| cell == name)).count();
                if named > most {
                    (best, most) = (Some((delimiter, header, offset)), named);
                }
            }
            offset += line.len();
        }
        let (delimiter, header, offset) = best.ok_or_else(|| {
            fault("there is no header. Start with step,x,y,down, and save the file as UTF-8")
        })?;
        Ok(Self { delimiter, header, text: text[offset..].to_owned() })
    }

    /// Those under the header, but for empty rows, `#` comments and repeats of the header.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        rows(&self.text, self.delimiter, self.header.line).filter(|row| {
            let is_header =
                self.header.cells.iter().cloned().eq(row.cells.iter().map(|cell| column_name(cell)));
            !is_header && row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| !is_comment(cell))
        })
    }
}

/// A spreadsheet's error values, such as `#REF!` and `#N/A`, are not comments.
fn is_comment(cell: &str) -> bool {
    cell.strip_prefix('#')
        .is_some_and(|rest| rest.is_empty() || rest.contains(|c: char| c == ' ' || c.is_lowercase()))
}

/// `Step` and `x (px)` are `step` and `x`.
fn column_name(cell: &str) -> String {
    let cell = cell.trim_start_matches(['#', ' ']).to_lowercase();
    cell.trim_end_matches("(px)").trim_end_matches("[px]").trim_end().to_owned()
}

fn rows(text: &str, delimiter: u8, first_line: usize) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading can't fail: the text is in memory and valid, and rows may have any length.
    reader.into_records().flatten().map(move |record| {
        // The position is where reading began, which is before any blank lines.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank_lines = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: first_line + line - 1 + blank_lines, cells: record.iter().map(tidy).collect() }
    })
}

/// Without padding or the quotes that follow it, and with typographic characters made plain.
fn tidy(cell: &str) -> String {
    let plain = |c| match c {
        '−' | '–' => '-',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    let cell = cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}' | '\x1a')
    });
    cell.chars().map(plain).collect()
}
