//! Checks and solves the boards that a script spells out, as in `maze("""…""")`.

use std::ops::ControlFlow;

use super::callee::row_of;
use crate::diagnostic::{Diagnostic, Span, count};
use crate::library::{Question, read_literal};
use crate::meter::Budget;
use crate::resolve::{File, ParamType};
use crate::rules::{Board, Kind};
use crate::syntax::tree::StatementKind;
use crate::syntax::{self, SyntaxNode};

/// What one question to the solver may take: about a tenth of a second.
const STEPS: u64 = 10_000_000;
const MEMORY: usize = 64 << 20;
/// Solutions are counted up to here.
const MANY: u64 = 1000;

pub(crate) struct BoardLiteral {
    pub kind: Kind,
    pub text: String,
    /// The string, as it is written.
    pub(super) span: Span,
    /// Where its call ends.
    pub end: usize,
}

/// Those inside `expect error` are left out, as they may be meant to be wrong.
pub(crate) fn board_literals(file: &File) -> Vec<BoardLiteral> {
    let mut literals = Vec::new();
    syntax::walk(&file.statements, &mut |node| {
        literals.extend(BoardLiteral::of(node, file));
        !matches!(node, SyntaxNode::Statement(it) if matches!(it.kind, StatementKind::ExpectError { .. }))
    });
    literals
}

impl BoardLiteral {
    fn of(node: SyntaxNode<'_>, file: &File) -> Option<Self> {
        let call = node.as_call()?;
        let string = &call.arguments.first()?.value;
        let text = string.as_text()?;
        let row = row_of(file.use_at(call.name.start())?.symbol)?;
        let ParamType::Drawing(kind) = row.parameters().first()?.takes else { return None };
        Some(Self { kind, text: text.into(), span: string.span, end: node.span().end() })
    }

    /// The board and its warnings. Their places are in `script`.
    pub(crate) fn read(&self, script: &str) -> Result<(Board, Vec<Diagnostic>), Diagnostic> {
        read_literal(&self.text, self.kind, self.span, script)
    }
}

/// What the solver finds under a small budget, in a few words.
pub(crate) fn verdict(board: &Board, is_cancelled: &dyn Fn() -> bool) -> String {
    let watch = |_| if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let budget = Budget { memory: MEMORY, watch: &watch, ..Budget::default() };
    let question = Question::plain(board);
    let how_many = |noun| {
        [MANY, 2].into_iter().find_map(|limit| {
            let found = budget.within(STEPS, |budget| question.count(Some(limit), budget));
            Some(match found.ok()?? {
                1 => format!("one {noun}"),
                found if found == limit => format!("{limit}+ {noun}s"),
                found => count(found, noun),
            })
        })
    };
    let solution = budget.within(STEPS, |budget| question.solution(budget));
    match (solution.ok().flatten(), board) {
        (None, _) => "no quick answer".into(),
        (Some(None), _) => "unsolvable".into(),
        (Some(Some(moves)), _) if moves.is_empty() => "solved".into(),
        (Some(Some(moves)), Board::Maze(_)) => {
            let ways = how_many("way").map(|ways| format!(", {ways}"));
            format!("par {}{}", moves.len(), ways.unwrap_or_default())
        }
        (Some(Some(_)), Board::Sudoku(_)) => {
            how_many("solution").unwrap_or_else(|| "solvable".into())
        }
    }
}
