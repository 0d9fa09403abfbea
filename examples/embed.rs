//! Uses pz from a Rust program: `cargo run --example embed`.

fn main() -> Result<(), pz::Error> {
    let mut pz = pz::Interpreter::new();
    pz.add_file("maze.txt", include_str!("small-maze.txt"));
    pz.set_step_limit(1_000_000);

    pz.run(r#"load "maze.txt"; let way = solution()"#)?;
    print!("shortest way: {}", pz.run("letters(way)")?);

    pz.run(r#"apply way; save "answer.svg""#)?;
    println!("its picture has {} bytes", pz.file("answer.svg").unwrap_or_default().len());

    if let Err(error) = pz.run("slide p3 up") {
        println!("a slip has the code {}, and this report:\n{error}", error.code());
    }
    Ok(())
}
