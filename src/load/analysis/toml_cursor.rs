//! Where in a TOML file's keys its text breaks off.

use toml_parser::lexer::TokenKind;

#[derive(Default)]
pub(super) struct Place {
    /// The keys that lead here. Lists add nothing.
    pub path: Vec<String>,
    pub is_value: bool,
    /// The `type` that the table has been given, as an effect's is.
    pub type_given: Option<String>,
}

/// A list or an inline table that is still open.
struct Open {
    keys: Vec<String>,
    is_list: bool,
    type_given: Option<String>,
}

/// `before` ends where a key or a value starts, perhaps after its opening quote. A comment is no place.
pub(super) fn place_after(before: &str) -> Option<Place> {
    let (mut header, mut open, mut keys) = (Vec::new(), Vec::<Open>::new(), Vec::<String>::new());
    let (mut is_header, mut is_value, mut type_given) = (false, false, None);
    for token in toml_parser::Source::new(before).lex() {
        let is_last = token.span().end() == before.len();
        let word = before[token.span().start()..token.span().end()].trim_matches(['"', '\'']);
        match token.kind() {
            TokenKind::Comment if is_last => return None,
            TokenKind::LeftSquareBracket if open.is_empty() && !is_value => {
                (is_header, header, type_given) = (true, Vec::new(), None)
            }
            TokenKind::RightSquareBracket if is_header => {
                (is_header, header) = (false, std::mem::take(&mut keys))
            }
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                is_value = kind == TokenKind::LeftSquareBracket;
                open.push(Open {
                    keys: std::mem::take(&mut keys),
                    is_list: is_value,
                    type_given: type_given.take(),
                });
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if let Some(closed) = open.pop() {
                    (keys, is_value, type_given) = (closed.keys, true, closed.type_given);
                }
            }
            TokenKind::Equals => is_value = true,
            TokenKind::Comma if open.last().is_some_and(|last| !last.is_list) => {
                (keys, is_value) = (Vec::new(), false)
            }
            TokenKind::Newline if open.is_empty() => (keys, is_value, is_header) = (Vec::new(), false, false),
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString if !is_last => match is_value
            {
                true if keys == ["type"] => type_given = Some(word.to_owned()),
                true => {}
                false => keys.push(word.to_owned()),
            },
            _ => {}
        }
    }
    let path = header.into_iter().chain(open.into_iter().flat_map(|open| open.keys)).chain(keys).collect();
    Some(Place { path, is_value, type_given })
}
