//! Adds a script and the files that it imports to a program.

use std::sync::Arc;

use super::{Compiler, Frame};
use crate::resolve::{Mode, Resolution, Symbol};
use crate::runtime::program::{Program, Routine};
use crate::runtime::quick::QuickOp;
use crate::syntax::tree::StatementKind;

/// Returns the script's top level.
pub(crate) fn link(resolution: &Resolution, mode: Mode, program: &mut Program) -> Routine {
    let top_level = &resolution.top_level;
    let new_globals = &top_level.globals[program.global_names.len()..];
    program.global_names.extend(new_globals.iter().map(|global| global.name().to_owned()));
    while program.named_routines.len() < top_level.functions.len() {
        let routine = program.add_routine();
        program.named_routines.push(routine);
    }
    let (mut earlier_files, mut main) = (Vec::new(), Routine::default());
    for file in &resolution.files {
        let is_script = earlier_files.len() + 1 == resolution.files.len();
        program.sources.push((program.ops.len() as u32, Arc::clone(&file.source)));
        let mut compiler = Compiler {
            file,
            mode: if is_script { mode } else { Mode::File },
            program,
            earlier_files: &earlier_files,
            frame: Frame::default(),
        };
        main = compiler.top_level(&file.statements);
        for statement in &file.statements {
            if let StatementKind::Function(function) = &statement.kind
                && let Symbol::Function(id) = compiler.symbol(function.name)
            {
                compiler.function(function, &[], compiler.program.named_routines[id as usize]);
            }
        }
        if !is_script {
            let routine = program.add_routine();
            program.routines[routine as usize] = main;
            earlier_files.push(routine);
        }
    }
    for address in program.quick_ops.len()..program.ops.len() {
        program.quick_ops.push(QuickOp::at(address, program));
    }
    main
}
