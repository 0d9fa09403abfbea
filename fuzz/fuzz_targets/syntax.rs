//! Any text is formatted without a change of meaning, or refused with errors that lie inside it.
#![no_main]

#[path = "../../src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "../../src/meter/mod.rs"]
mod meter;
#[path = "../../src/syntax/mod.rs"]
mod syntax;

use syntax::TokenKind;

fn meaning(source: &str) -> Vec<(TokenKind, &str)> {
    let tokens = syntax::tokens(source).into_iter().filter(|token| token.kind != TokenKind::Newline);
    let is_kept = |kind| kind != TokenKind::Comment && kind != TokenKind::NotIn;
    tokens.map(|token| (token.kind, if is_kept(token.kind) { token.text(source) } else { "" })).collect()
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    match syntax::format(source) {
        Ok(tidy) => {
            assert_eq!(meaning(&tidy), meaning(source));
            assert_eq!(syntax::format(&tidy).unwrap(), tidy);
        }
        Err(errors) => assert!(errors.iter().all(|error| source.get(error.labels[0].span.range()).is_some())),
    }
});
