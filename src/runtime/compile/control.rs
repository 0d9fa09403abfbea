//! Branches, loops and regions, and the ways out of them.

use super::emit::UNPATCHED;
use super::{Compiler, Destination, Enclosing};
use crate::diagnostic::Span;
use crate::runtime::bytecode::{CodeAddress, Op, RegionKind, Register};
use crate::runtime::debug_info::LocalRole;
use crate::runtime::{List, Map};
use crate::syntax::tree::{Block, Clause, Comprehension, Expr, Pattern, Try};

impl Compiler<'_> {
    pub(super) fn conditional(
        &mut self,
        branches: &[(Expr, Block)],
        otherwise: Option<&Block>,
        to: Destination,
    ) {
        let (mut ends, has_value) = (Vec::new(), matches!(to, Destination::Register(_)));
        for (index, (condition, body)) in branches.iter().enumerate() {
            let if_false = self.jumps_if(condition, false);
            self.block(body, to);
            if index + 1 < branches.len() || otherwise.is_some() || has_value {
                ends.push(self.emit(Op::Jump { target: UNPATCHED }, condition.span));
            }
            self.patch_to_here(if_false);
        }
        self.block(otherwise.unwrap_or(&Block::default()), to);
        self.patch_to_here(ends);
    }

    pub(super) fn while_loop(&mut self, condition: &Expr, body: &Block, to: Destination) {
        let start = self.here();
        let if_false = self.jumps_if(condition, false);
        let breaks = self.loop_body(body, to);
        self.emit(Op::Loop { target: start }, condition.span);
        self.patch_to_here(if_false.into_iter().chain(breaks));
    }

    pub(super) fn for_loop(
        &mut self,
        pattern: &Pattern,
        items: &Expr,
        body: &Block,
        to: Destination,
    ) {
        self.each(pattern, items, |this| this.loop_body(body, to));
    }

    pub(super) fn comprehension(
        &mut self,
        comprehension: &Comprehension,
        to: Register,
        span: Span,
    ) {
        self.in_new_run(to, span, |this, _| {
            this.reset_witness(&comprehension.item);
            let empty = if comprehension.value.is_some() {
                Map::default().into()
            } else {
                List::default().into()
            };
            let result = this.constant_operand(empty, span);
            this.clauses(&comprehension.clauses, comprehension, result);
        });
    }

    fn clauses(&mut self, clauses: &[Clause], whole: &Comprehension, holder: Register) {
        match (clauses.split_first(), &whole.value) {
            (Some((Clause::For(pattern, items), rest)), _) => self.each(pattern, items, |this| {
                this.clauses(rest, whole, holder);
                Vec::new()
            }),
            (Some((Clause::If(condition), rest)), _) => {
                let if_false = self.jumps_if(condition, false);
                self.clauses(rest, whole, holder);
                self.patch_to_here(if_false);
            }
            (None, Some(value)) => self.set_item(holder, &whole.item, value),
            (None, None) => self.with_temporaries(|this| {
                let from = this.operand(&whole.item);
                this.emit(Op::Push { holder, from }, whole.item.span);
                this.keep_witness(&whole.item);
            }),
        }
    }

    /// Runs `body` for each item. It returns the jumps that leave the loop.
    fn each(
        &mut self,
        pattern: &Pattern,
        items: &Expr,
        body: impl FnOnce(&mut Self) -> Vec<CodeAddress>,
    ) {
        self.scoped(|this| {
            let first = this.fresh(items);
            let (_position, item) = (this.temporary(), this.temporary());
            let entry = this.emit(Op::ForStart { first, target: UNPATCHED }, items.span);
            let target = this.here();
            this.destructure(pattern, item, LocalRole::Loop);
            let breaks = body(this);
            this.patch_to_here([entry]);
            this.emit(Op::ForNext { first, target }, items.span);
            this.patch_to_here(breaks);
        });
    }

    /// Patches the body's `continue`s to its end, and returns its `break`s.
    fn loop_body(&mut self, body: &Block, to: Destination) -> Vec<CodeAddress> {
        self.frame.around.push(Enclosing::Loop {
            first_inner: self.frame.next,
            breaks: Vec::new(),
            continues: Vec::new(),
        });
        self.block(body, to);
        let Some(Enclosing::Loop { breaks, continues, .. }) = self.frame.around.pop() else {
            return Vec::new();
        };
        self.patch_to_here(continues);
        breaks
    }

    /// `first` holds what the region needs to start, and then its result.
    pub(super) fn region(
        &mut self,
        region: RegionKind,
        first: Register,
        span: Span,
        body: &Block,
        to: Destination,
    ) -> CodeAddress {
        let entry = self.emit(Op::Enter { region, first, target: UNPATCHED }, span);
        self.frame.around.push(Enclosing::Region(first));
        self.block(body, to);
        self.frame.around.pop();
        self.emit(Op::Leave { first }, span);
        self.patch_to_here([entry]);
        entry
    }

    pub(super) fn with_board(&mut self, (board, body): &(Expr, Block), to: Destination) {
        let first = self.fresh(board);
        self.region(RegionKind::With, first, board.span, body, to);
    }

    pub(super) fn capture(&mut self, body: &Block, span: Span, to: Destination) {
        let first = self.temporary();
        self.region(RegionKind::Capture, first, span, body, to);
    }

    /// The handler finds the error in the register that is for the result.
    pub(super) fn try_catch(&mut self, attempt: &Try, span: Span, to: Destination) {
        let (Try { body, error, handler }, first) = (attempt, self.temporary());
        let entry = self.region(RegionKind::Try, first, span, body, to);
        let end = self.emit(Op::Jump { target: UNPATCHED }, span);
        self.patch_to_here([entry]);
        self.scoped(|this| {
            if let Some(name) = *error {
                let to = this.temporary();
                this.emit(Op::Move { to, from: first }, name);
                this.bind(name, to, LocalRole::Other);
            }
            this.block(handler, to);
        });
        self.patch_to_here([end]);
    }

    pub(super) fn break_or_continue(&mut self, is_break: bool, span: Span) {
        let mut around = self.frame.around.iter().enumerate().rev();
        let Some((depth, &Enclosing::Loop { first_inner, .. })) =
            around.find(|(_, around)| matches!(around, Enclosing::Loop { .. }))
        else {
            return;
        };
        self.leave_regions(depth, span);
        self.clear_from(first_inner);
        let jump = self.emit(Op::Jump { target: UNPATCHED }, span);
        if let Enclosing::Loop { breaks, continues, .. } = &mut self.frame.around[depth] {
            if is_break { breaks } else { continues }.push(jump);
        }
    }

    pub(super) fn return_value(&mut self, value: Option<&Expr>, span: Span) {
        let from = match value {
            Some(value) => self.operand(value),
            None => self.constant_operand(().into(), span),
        };
        self.leave_regions(0, span);
        self.emit_return(from, span);
    }

    fn leave_regions(&mut self, down_to: usize, span: Span) {
        for depth in (down_to..self.frame.around.len()).rev() {
            if let Enclosing::Region(first) = self.frame.around[depth] {
                self.emit(Op::Leave { first }, span);
            }
        }
    }
}
