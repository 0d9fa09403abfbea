//! Adds a script and the files that it imports to a program.

use std::sync::Arc;

use super::{Compiler, FunctionState};
use crate::resolve::{Access, Resolution, RunMode, Symbol};
use crate::runtime::bytecode::{Bytecode, FunctionProto};
use crate::runtime::quickening::QuickOp;
use crate::syntax::tree::StatementKind;

/// Returns the script's top level.
pub(crate) fn link(
    resolution: &Resolution,
    mode: RunMode,
    program: &mut Bytecode,
) -> FunctionProto {
    let top_level = &resolution.top_level;
    let new_globals = &top_level.globals[program.global_names.len()..];
    program.global_names.extend(new_globals.iter().map(|global| global.name().to_owned()));
    while program.named_protos.len() < top_level.functions.len() {
        let proto = program.add_proto();
        program.named_protos.push(proto);
    }
    let (mut earlier_files, mut main) = (Vec::new(), FunctionProto::default());
    for file in &resolution.files {
        let is_script = earlier_files.len() + 1 == resolution.files.len();
        program.sources.push((program.ops.len() as u32, Arc::clone(&file.source)));
        let writes = file.uses.iter().filter(|it| it.access == Access::Write);
        let mut compiler = Compiler {
            resolution,
            file,
            mode: if is_script { mode } else { RunMode::File },
            program,
            earlier_files: &earlier_files,
            assigned: writes.map(|it| it.symbol).collect(),
            frame: FunctionState::default(),
        };
        main = compiler.top_level(&file.statements);
        for statement in &file.statements {
            if let StatementKind::Function(function) = &statement.kind
                && let Symbol::Function(id) = compiler.symbol(function.name)
            {
                compiler.function(function, &[], compiler.program.named_protos[id as usize]);
            }
        }
        if !is_script {
            let proto = program.add_proto();
            program.protos[proto as usize] = main;
            earlier_files.push(proto);
        }
    }
    for address in program.quick_ops.len()..program.ops.len() {
        program.quick_ops.push(QuickOp::at(address, program));
    }
    main
}
