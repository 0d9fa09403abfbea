//! The script function `run`, for the hosts that allow it.

use std::ffi::OsString;
use std::process::ExitStatus;

use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::{ProgramCall, ProgramOutput, Result};
use crate::tools::{Subprocess, Termination};

pub(crate) fn run_program(call: ProgramCall<'_>) -> Result<ProgramOutput> {
    let words: Vec<OsString> = call.words.iter().map(Into::into).collect();
    let folder = std::path::absolute(call.settings.folder.join(".")).ok();
    let program = Subprocess {
        folder: folder.as_deref(),
        input: call.input.as_bytes(),
        ..Subprocess::new(&words, &call.settings.stop)
    };
    let run = program.run(None, call.timeout)?;
    let failed =
        |how: String| Diagnostic::new(Code::CannotRun, format!("`{}` {how}", program.name()));
    match run.termination {
        Termination::Exited(status) => Ok(ProgramOutput {
            status: status_number(status),
            output: run.output,
            errors: run.errors,
        }),
        Termination::Hung(limit) => {
            Err(failed(format!("timed out after {} s", limit.as_secs_f64()))
                .help("if it needs longer, give `run` a larger `timeout:`"))
        }
        Termination::Flooded => Err(failed("printed more than 1 MiB, and was stopped".into())),
        Termination::Exceeded(_) => Err(failed("passed a limit, and was stopped".into())),
        Termination::NotStarted(cause) => {
            let mut error = program.not_started(cause);
            error.code = Code::CannotRun;
            Err(error)
        }
    }
}

/// As in a shell, a program that a signal ended has 128 plus the signal's number.
fn status_number(status: ExitStatus) -> i64 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + i64::from(signal);
    }
    status.code().unwrap_or(-1).into()
}
