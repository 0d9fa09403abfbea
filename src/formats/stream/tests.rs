use super::*;

const LINES: usize = 30_000;

/// Two and a half megabytes, in which each puzzle differs from the next.
fn list(line: impl Fn(usize, String) -> String) -> String {
    let puzzle = |number: usize| format!("{:.<81}", number % 9 + 1);
    (1..=LINES).map(|number| line(number, puzzle(number))).collect()
}

fn streamed(text: &str) -> Result<(Vec<Reading>, usize)> {
    let (mut stream, mut parts) =
        (Stream::new("sample".into(), Hint::default(), Arc::default()), Vec::new());
    for block in text.as_bytes().chunks(50_001) {
        parts.extend(stream.push(block).transpose()?);
    }
    let left = stream.pending();
    let Rest::LastPart(last) = stream.finish() else { panic!("it was read whole") };
    parts.push(last?);
    Ok((parts, left))
}

fn line_of(diagnostic: &Diagnostic) -> usize {
    let label = &diagnostic.labels[0];
    label.source.as_ref().unwrap().text[..label.span.start()].matches('\n').count() + 1
}

#[test]
fn a_long_list_reads_the_same_in_parts() {
    let text = list(|number, puzzle| match number % 600 {
        0 => format!("{puzzle}\r\nwhere\r\n  antiking\r\n\r\n"),
        1 => format!("Next\r\n{puzzle}\r\n"),
        _ => format!("{puzzle}\r\n"),
    });
    let (parts, left) = streamed(&text).unwrap();
    assert!(parts.len() > 20 && left < 200);
    let whole = read(&Source::new("sample", text), ReadOptions::default()).unwrap();
    assert!(parts.into_iter().flat_map(|part| part.boards).eq(whole.boards));
}

#[test]
fn reports_number_the_lines_of_the_whole_file() {
    let with = |odd: &str| {
        list(|number, puzzle| if number == 25_000 { odd.into() } else { puzzle } + "\n")
    };
    assert_eq!(line_of(&streamed(&with("5.07E+79")).unwrap_err()), 25_000);
    let (parts, _) = streamed(&with(&format!("{:.<81}", "11"))).unwrap();
    assert!(parts.iter().flat_map(|part| &part.warnings).map(line_of).eq([25_000]));
}
