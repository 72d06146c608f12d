//! Builds values from `jsonc-parser`'s tokens.
//!
//! Its own tree would hold a whole file at once, at over a kilobyte a body. Working from the tokens lets the
//! loader take one body at a time.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::locate::location;
use crate::problem::quote;
use crate::{Problem, Result, Value, limits};

type VisitKey<'f, 'a> = &'f mut dyn FnMut(&mut Parser<'a>, &str, Range<usize>) -> Result<()>;

pub(super) struct Parser<'a> {
    text: &'a str,
    /// Where in `text` the scanner began.
    origin: usize,
    scanner: Scanner<'a>,
    /// The next token to be used; `None` at the end.
    token: Option<Token<'a>>,
    /// Where the token before it ended.
    last_end: usize,
    depth: usize,
    /// Values built since the count was last cleared.
    values: usize,
}

impl<'a> Parser<'a> {
    /// A parser for the value that starts `origin` bytes into `text`.
    pub fn new(text: &'a str, origin: usize) -> Result<Self> {
        // What is let through here is refused later with better words, and with its field.
        let options = ScannerOptions {
            allow_hexadecimal_numbers: false,
            allow_extended_string_escapes: false,
            ..ScannerOptions::default()
        };
        let scanner = Scanner::new(&text[origin..], &options);
        let mut parser = Self { text, origin, scanner, token: None, last_end: origin, depth: 0, values: 0 };
        parser.advance()?;
        Ok(parser)
    }

    /// Where the next token is.
    pub fn span(&self) -> Range<usize> {
        self.origin + self.scanner.token_start()..self.origin + self.scanner.token_end()
    }

    pub fn last_end(&self) -> usize {
        self.last_end
    }

    pub fn at_object(&self) -> bool {
        matches!(self.token, Some(Token::OpenBrace))
    }

    pub fn at_list(&self) -> bool {
        matches!(self.token, Some(Token::OpenBracket))
    }

    /// Reads a value that the caller will drop before the next, and so has the whole allowance.
    pub fn lone_value(&mut self) -> Result<Value> {
        self.values = 0;
        self.value()
    }

    pub fn value(&mut self) -> Result<Value> {
        self.values += 1;
        if self.values > limits::VALUES {
            return Err(self.error(format!("there are more than {} values in one place", limits::VALUES)));
        }
        if self.at_object() {
            let mut entries = Vec::new();
            self.object(&mut |parser, key, _| parser.value().map(|value| entries.push((key.into(), value))))?;
            Ok(Value::Object(entries))
        } else if self.at_list() {
            let mut items = Vec::new();
            self.list(&mut |parser, _| parser.value().map(|value| items.push(value)))?;
            Ok(Value::Array(items))
        } else {
            let value = match &self.token {
                Some(Token::String(text)) => Value::from(&**text),
                Some(Token::Number(digits)) => Value::Number(digits.parse().unwrap_or(f64::NAN)),
                Some(Token::Boolean(flag)) => Value::Bool(*flag),
                _ => Value::Null,
            };
            self.skip().map(|()| value)
        }
    }

    /// Passes over a value, checking only its syntax.
    pub fn skip(&mut self) -> Result<()> {
        match &self.token {
            Some(Token::OpenBrace) => self.object(&mut |parser, _, _| parser.skip()),
            Some(Token::OpenBracket) => self.list(&mut |parser, _| parser.skip()),
            Some(Token::String(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => self.advance(),
            Some(Token::Word(word)) => Err(self.unexpected("a value").with_fix(in_quotes(word))),
            _ => Err(self.unexpected("a value")),
        }
    }

    /// Calls `visit` with each key and where it is; `visit` must use up the key's value.
    pub fn object(&mut self, visit: VisitKey<'_, 'a>) -> Result<()> {
        self.sequence(&Token::CloseBrace, &mut |parser| {
            let span = parser.span();
            let key = match &parser.token {
                Some(Token::String(key)) => Cow::clone(key),
                Some(Token::Word(word)) => return Err(parser.unexpected("a key").with_fix(in_quotes(word))),
                _ => return Err(parser.unexpected("a key or \"}\"")),
            };
            parser.advance()?;
            if parser.token != Some(Token::Colon) {
                return Err(parser.unexpected("\":\""));
            }
            parser.advance()?;
            visit(parser, &key, span)
        })
    }

    /// Calls `visit` with each item's index; `visit` must use up the item.
    pub fn list(&mut self, visit: &mut dyn FnMut(&mut Self, usize) -> Result<()>) -> Result<()> {
        let mut count = 0;
        self.sequence(&Token::CloseBracket, &mut |parser| {
            count += 1;
            visit(parser, count - 1)
        })
    }

    /// Refuses anything after the scene.
    pub fn finish(&self) -> Result<()> {
        if self.token.is_none() { Ok(()) } else { Err(self.unexpected("the end of the file")) }
    }

    fn sequence(&mut self, close: &Token<'a>, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.depth == limits::DEPTH {
            return Err(self.error(format!("lists and objects are nested more than {} deep", limits::DEPTH)));
        }
        self.depth += 1;
        let opening = self.span();
        self.advance()?;
        while self.token.as_ref() != Some(close) {
            if self.token.is_some() {
                item(self)?;
            }
            match &self.token {
                Some(Token::Comma) => self.advance()?,
                Some(token) if token == close => {}
                Some(token) => {
                    let problem = self.unexpected(&format!("\",\" or \"{}\"", close.as_str()));
                    let starts_item =
                        !matches!(token, Token::CloseBrace | Token::CloseBracket | Token::Colon);
                    return Err(if starts_item {
                        problem.with_fix("Is a comma missing before it?")
                    } else {
                        problem
                    });
                }
                None => {
                    let problem =
                        Problem::new(format!("this {} is never closed", quote(&self.text[opening.clone()])));
                    return Err(self.place(problem, opening));
                }
            }
        }
        self.depth -= 1;
        self.advance()
    }

    fn advance(&mut self) -> Result<()> {
        self.last_end = self.span().end;
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => {
                    self.token = token;
                    return Ok(());
                }
                Err(error) => {
                    let span = self.origin + error.range().start..self.origin + error.range().end;
                    return Err(self.place(self.explain(&error.kind().to_string()), span));
                }
            }
        }
    }

    /// Words the scanner's complaint like ours, with a fix for the usual causes.
    fn explain(&self, complaint: &str) -> Problem {
        let mut reason: String = complaint.chars().filter(|letter| !letter.is_control()).collect();
        if let Some(first) = reason.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        let problem = Problem::new(reason);
        match self.text.get(self.span().start..).and_then(|rest| rest.chars().next()) {
            Some('“' | '”' | '‘' | '’') => problem.with_fix("Use straight double quotes."),
            Some('，' | '、' | '：' | '｛' | '｝' | '［' | '］') => {
                problem.with_fix("Use ASCII punctuation.")
            }
            Some('#') => problem.with_fix("A colour goes in double quotes; a comment starts with //."),
            Some('"') if complaint.contains("escape") => {
                problem.with_fix("Write a backslash as \\\\, or use /.")
            }
            Some(letter) if letter.is_alphabetic() => problem.with_fix("Text goes in double quotes."),
            _ => problem,
        }
    }

    fn unexpected(&self, wanted: &str) -> Problem {
        let found = self.token.as_ref().map_or("the end of the file".into(), |token| quote(token.as_str()));
        self.error(format!("expected {wanted}, but found {found}"))
    }

    fn error(&self, reason: String) -> Problem {
        self.place(Problem::new(reason), self.span())
    }

    fn place(&self, mut problem: Problem, span: Range<usize>) -> Problem {
        problem.set_location(location(self.text, span));
        problem
    }
}

fn in_quotes(word: &str) -> String {
    format!("Put it in double quotes: {}.", quote(word))
}
