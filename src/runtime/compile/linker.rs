//! Adds a script and the files that it imports to a program.

use std::sync::Arc;

use super::{Compiler, Frame};
use crate::resolve::{Mode, Resolution, Symbol};
use crate::runtime::program::{Function, Program};
use crate::syntax::tree::StatementKind;

/// Returns the script's top level.
pub fn link(resolution: &Resolution, mode: Mode, program: &mut Program) -> Function {
    let top_level = &resolution.top_level;
    let new_globals = &top_level.globals[program.global_names.len()..];
    program.global_names.extend(new_globals.iter().map(|global| global.name().to_owned()));
    while program.named_functions.len() < top_level.functions.len() {
        let function = program.add_function(Function::default());
        program.named_functions.push(function);
    }
    let (mut earlier_files, mut main) = (Vec::new(), Function::default());
    for file in &resolution.files {
        let is_script = earlier_files.len() + 1 == resolution.files.len();
        program.sources.push((program.ops.len() as u32, Arc::clone(&file.source)));
        let mut compiler = Compiler {
            file,
            echoes: is_script && mode != Mode::File,
            program,
            earlier_files: &earlier_files,
            frame: Frame::default(),
        };
        main = compiler.top_level(&file.statements);
        for statement in &file.statements {
            if let StatementKind::Function(function) = &statement.kind
                && let Symbol::Function(id) = compiler.symbol(function.name)
            {
                let place = compiler.program.named_functions[id as usize];
                compiler.program.functions[place as usize] = compiler.function(function);
            }
        }
        if !is_script {
            earlier_files.push(program.add_function(main));
        }
    }
    main
}
