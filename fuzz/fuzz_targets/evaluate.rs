//! Any script ends within its budgets of steps and memory, with its output or a report.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    let mut pz = pz::Interpreter::new();
    pz.set_step_limit(2_000);
    pz.set_memory_limit(64 << 20);
    pz.add_file("maze.txt", include_str!("../../examples/small-maze.txt"));
    pz.add_file("sudoku.txt", include_str!("../../examples/sudoku.txt"));
    // The second run meets the names and the game of the first, as at the prompt.
    for _ in 0..2 {
        if let Err(error) = pz.run(source) {
            assert!(error.to_string().contains(error.code()));
        }
    }
});
