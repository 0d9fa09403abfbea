//! From f-puzzles' constraints to clues and signs.

use std::cmp::Ordering;

use super::entry::{Entry, cells};
use super::keys::{Keys, bad, items, parse};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::text::Slice;
use crate::meter::Stop;
use crate::rules::{Cell, ClueKind, Direction, Fpuzzles, Numbers, Shape, Sudoku};

/// The keys whose entries are no kind of clue as they stand.
const OTHER_KEYS: [&str; 6] = ["arrow", "xv", "littlekillersum", "clone", "minimum", "maximum"];

fn kind_under(key: &str) -> Option<&'static ClueKind> {
    ClueKind::all().find(|kind| match kind.fpuzzles {
        Fpuzzles::Cells(own) | Fpuzzles::Lines(own) => own == key,
        Fpuzzles::EachCell(own) | Fpuzzles::Outside(own) => own == key,
        Fpuzzles::Flags(own) => own.contains(&key),
        _ => false,
    })
}

/// Whether a constraint's key has a value that is neither a list nor a flag, and so can't be skipped.
pub(crate) fn is_misshapen(key: &str, value: Slice<'_>) -> bool {
    let is_known = kind_under(key).is_some() || OTHER_KEYS.contains(&key) || key == "negative";
    is_known && !value.text.starts_with('[') && !["false", "null"].contains(&value.text)
}

/// Adds what one key of a puzzle asks for, or refuses it by its name.
pub(crate) fn read(
    key: &str,
    keys: &Keys<'_>,
    sudoku: &mut Sudoku,
    stop: &Stop,
) -> Result<(), Diagnostic> {
    let (place, kind) = (keys.place(key), kind_under(key));
    match (key, kind.map(|kind| (kind, kind.fpuzzles))) {
        (_, Some((kind, Fpuzzles::Flags(flags)))) => {
            parse::<bool>(place)?;
            if flags.iter().all(|flag| keys.is_set(flag)) {
                return add(sudoku, kind.name, &[], Vec::new(), place);
            }
            let size = sudoku.size() as i16;
            let (start, way) = if key == "diagonal-" { (0, 1) } else { (size + 1, -1) };
            add(sudoku, "region", &[], ray(Cell::new(0, start), (1, way), sudoku.shape()), place)
        }
        (_, Some((kind, _))) => {
            entries(place, stop)?.try_for_each(|entry| plain(kind, entry?, sudoku))
        }
        ("negative", _) => negatives(keys, sudoku),
        ("disjointgroups", _) => disjoint_groups(sudoku, place),
        ("minimum", _) => extremes(place, Ordering::Less, sudoku, stop),
        ("maximum", _) => extremes(place, Ordering::Greater, sudoku, stop),
        _ if OTHER_KEYS.contains(&key) => {
            entries(place, stop)?.try_for_each(|entry| other(key, entry?, sudoku))
        }
        _ => Err(lacking(key, place)),
    }
}

pub(crate) fn add(
    sudoku: &mut Sudoku,
    kind: &str,
    numbers: &[i64],
    cells: Vec<Cell>,
    place: Slice<'_>,
) -> Result<(), Diagnostic> {
    let kind = ClueKind::named(kind).ok_or_else(|| lacking(kind, place))?;
    sudoku.add_clue(sudoku.new_clue(kind, numbers, cells).map_err(|error| error.at(place))?);
    Ok(())
}

fn lacking(name: &str, place: Slice<'_>) -> Diagnostic {
    let name: String = name.chars().take(40).flat_map(char::escape_debug).collect();
    Diagnostic::new(Code::BadClue, format!("pz lacks the constraint `{name}`"))
        .label(place, "here")
        .help("remove it from the puzzle, and state its rule with `clue fn`")
}

type PlacedEntry<'a> = (Entry, Slice<'a>);

fn entries<'a>(
    list: Slice<'a>,
    stop: &Stop,
) -> Result<impl Iterator<Item = Result<PlacedEntry<'a>, Diagnostic>>, Diagnostic> {
    Ok(items(list)?.into_iter().map(|place| stop.check().and_then(|()| Ok((parse(place)?, place)))))
}

fn number(entry: &Entry, place: Slice<'_>) -> Result<Option<i64>, Diagnostic> {
    let parsed = |text: String| {
        let shown: String = text.chars().take(20).collect();
        text.parse().map_err(|_| bad(place, &format!("the value {shown:?} is no whole number")))
    };
    entry.label().map(parsed).transpose()
}

fn own_cell(entry: &Entry, place: Slice<'_>) -> Result<Cell, Diagnostic> {
    entry.cell.map(|name| name.0).ok_or_else(|| bad(place, "a constraint has no `cell`"))
}

/// An entry in one of the forms that the table of clues names.
fn plain(
    kind: &ClueKind,
    (entry, place): PlacedEntry<'_>,
    sudoku: &mut Sudoku,
) -> Result<(), Diagnostic> {
    let usual = kind.usual_number(sudoku.size()).map(i64::from);
    let numbers = match kind.numbers {
        Numbers::One => Vec::from_iter(number(&entry, place)?.or(usual)),
        Numbers::Values => entry.values.clone(),
        _ => Vec::new(),
    };
    let groups = match kind.fpuzzles {
        Fpuzzles::Lines(_) if entry.lines.is_empty() => Err(bad(place, "a line has no `lines`"))?,
        Fpuzzles::Lines(_) => entry.lines.iter().flat_map(|line| runs(kind, cells(line))).collect(),
        Fpuzzles::EachCell(_) => vec![vec![own_cell(&entry, place)?]],
        Fpuzzles::Outside(_) => vec![line_from(own_cell(&entry, place)?, sudoku.shape())],
        _ => vec![cells(&entry.cells)],
    };
    for cells in groups {
        match (kind.name, &numbers[..]) {
            ("cage", [] | [0]) | ("region", _) if cells.len() == 1 => {}
            ("cage", [] | [0]) => add(sudoku, "region", &[], cells, place)?,
            ("thermo", _) if entry.sign && add_sign(sudoku, &cells) => {}
            // A clue whose number was never filled in says nothing.
            (_, []) if kind.numbers != Numbers::None => {}
            _ => add(sudoku, kind.name, &numbers, cells, place)?,
        }
    }
    Ok(())
}

/// A drawn line as clues: a loop or a crossing has a cell twice, and a stub says nothing.
fn runs(kind: &ClueKind, line: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut runs = vec![Vec::new()];
    for (at, &cell) in line.iter().enumerate() {
        let last = runs.len() - 1;
        match (kind.name, runs[last].contains(&cell)) {
            ("renban", true) => {}
            ("whisper" | "thermo", true) => runs.push(vec![line[at - 1], cell]),
            _ => runs[last].push(cell),
        }
        // Further cells would only repeat the error that this one is off every grid, or there twice.
        if runs[last].len() > Shape::SIZES.end().pow(2) {
            break;
        }
    }
    runs.retain(|run| run.len() >= kind.fewest_cells());
    runs
}

fn other(
    key: &str,
    (entry, place): PlacedEntry<'_>,
    sudoku: &mut Sudoku,
) -> Result<(), Diagnostic> {
    let own = cells(&entry.cells);
    match (key, entry.label().map(|label| label.to_uppercase()).as_deref()) {
        ("arrow", _) => entry.lines.iter().try_for_each(|line| {
            let shaft: Vec<Cell> =
                cells(line).into_iter().skip_while(|cell| own.contains(cell)).collect();
            if shaft.is_empty() {
                return Ok(());
            }
            add(sudoku, "arrow", &[own.len() as i64], [&own[..], &shaft].concat(), place)
        }),
        ("clone", _) if own.len() != entry.clone_cells.len() => {
            Err(bad(place, "a clone is not the size of its original"))
        }
        ("clone", _) => (own.into_iter().zip(cells(&entry.clone_cells)).filter(|(a, b)| a != b))
            .try_for_each(|(a, b)| add(sudoku, "same", &[], vec![a, b], place)),
        (_, None) => Ok(()),
        ("xv", Some("X")) => add(sudoku, "sum", &[10], own, place),
        ("xv", Some("V")) => add(sudoku, "sum", &[5], own, place),
        ("xv", _) => Err(bad(place, "an `xv` is neither X nor V")),
        _ => {
            let cells =
                if own.is_empty() { little_killer(&entry, place, sudoku.shape())? } else { own };
            add(sudoku, "sum", number(&entry, place)?.as_slice(), cells, place)
        }
    }
}

fn little_killer(entry: &Entry, place: Slice<'_>, shape: Shape) -> Result<Vec<Cell>, Diagnostic> {
    let way = match entry.direction.as_deref() {
        Some("UL") => (-1, -1),
        Some("UR") => (-1, 1),
        Some("DL") => (1, -1),
        Some("DR") => (1, 1),
        _ => return Err(bad(place, "a little killer has no `cells` and no `direction`")),
    };
    Ok(ray(own_cell(entry, place)?, way, shape))
}

/// The row or column beside which a clue stands, from its top or its left.
fn line_from(outside: Cell, shape: Shape) -> Vec<Cell> {
    let (left, top) = (Cell::new(outside.row, 1), Cell::new(1, outside.col));
    match (shape.contains(left), shape.contains(top)) {
        (true, false) => shape.row_of(left).collect(),
        (false, true) => shape.column_of(top).collect(),
        _ => Vec::new(),
    }
}

/// The cells of the grid that follow `start` in one direction.
fn ray(start: Cell, (down, right): (i16, i16), shape: Shape) -> Vec<Cell> {
    let next =
        |cell: &Cell| Some(Cell::new(cell.row.checked_add(down)?, cell.col.checked_add(right)?));
    std::iter::successors(next(&start), next).take_while(|&cell| shape.contains(cell)).collect()
}

fn negatives(keys: &Keys<'_>, sudoku: &mut Sudoku) -> Result<(), Diagnostic> {
    for place in items(keys.place("negative"))? {
        let word: String = parse(place)?;
        let kind = ClueKind::all()
            .find(|kind| matches!(kind.fpuzzles, Fpuzzles::Negative(own) if own == word))
            .ok_or_else(|| lacking(&format!("negative {word}"), place))?;
        // There, it forbids every ratio that some dot shows.
        let dots: Vec<Entry> = if word == "ratio" { keys.get("ratio")? } else { Vec::new() };
        if let Some(ratio) = dots.iter().filter_map(Entry::label).find(|ratio| ratio != "2") {
            return Err(lacking(&format!("negative ratio {ratio}"), place));
        }
        add(sudoku, kind.name, &[], Vec::new(), place)?;
    }
    Ok(())
}

/// The cells at the same place in each of the usual boxes differ.
fn disjoint_groups(sudoku: &mut Sudoku, place: Slice<'_>) -> Result<(), Diagnostic> {
    let shape = sudoku.shape();
    let Some((tall, wide)) = Shape::sudoku(shape.size()).and_then(Shape::boxes) else {
        return Ok(());
    };
    let spot = |cell: Cell| (cell.row as usize % tall, cell.col as usize % wide);
    Cell::all(tall, wide).try_for_each(|first| {
        let group = shape.cells().filter(|&cell| spot(cell) == spot(first)).collect();
        add(sudoku, "region", &[], group, place)
    })
}

/// Each of these cells is less, or greater, than its neighbours that are not among them.
fn extremes(
    list: Slice<'_>,
    order: Ordering,
    sudoku: &mut Sudoku,
    stop: &Stop,
) -> Result<(), Diagnostic> {
    let mut marked = Vec::new();
    for entry in entries(list, stop)? {
        let (entry, place) = entry?;
        let cell = own_cell(&entry, place)?;
        if !sudoku.shape().contains(cell) {
            return Err(bad(place, &format!("{cell} is off its grid")));
        }
        marked.extend((!marked.contains(&cell)).then_some(cell));
    }
    for (cell, other) in
        marked.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, cell.step(way))))
    {
        let rising = if order.is_lt() { vec![cell, other] } else { vec![other, cell] };
        if sudoku.shape().contains(other) && !marked.contains(&other) && !add_sign(sudoku, &rising)
        {
            add(sudoku, "thermo", &[], rising, list)?;
        }
    }
    Ok(())
}

/// Makes a sign of two rising cells, if they are neighbours with no other sign between them.
fn add_sign(sudoku: &mut Sudoku, rising: &[Cell]) -> bool {
    let &[lesser, greater] = rising else { return false };
    if sudoku.sign(lesser, greater).is_none() {
        sudoku.set_sign(lesser, greater, Some(Ordering::Less));
    }
    sudoku.sign(lesser, greater) == Some(Ordering::Less)
}
