//! A maze in characters, with the trail of the last move and a key.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::legend::fitted;
use super::{Colour, Line, Look, Scale, Scene, View, flowed};
use crate::game::Step;
use crate::rules::{Answer, Cell, Direction, Maze, Piece, Played, Player, Tile};

const GOAL: Look = Look::BOLD.coloured(Colour::Green).inverted();

/// Green is the goal's, and yellow is too pale on white. The digit tells the players apart.
pub(crate) fn player_look(player: Player) -> Look {
    const COLOURS: [Colour; 4] = [Colour::Red, Colour::Blue, Colour::Magenta, Colour::Cyan];
    Look::BOLD.coloured(COLOURS[player.index() % COLOURS.len()])
}

/// A thin wall beside a cell takes a column of its own. One below a cell only underlines it.
pub(crate) fn scale(maze: &Maze, width: usize) -> Scale {
    let gap = usize::from(maze.terrain().has_walls());
    Scale { cell: (gap + if maze.cols() * (3 + gap) <= width { 3 } else { 2 }, 1), frame: (0, 1) }
}

/// An entry for each tile that is not the course's, drawn as it is on the board.
pub(crate) fn key(maze: &Maze) -> Vec<Line> {
    let entry = |(tile, meaning)| Face::of(maze, tile).alone(3, false) + format!(" {meaning}");
    let example = maze.entities().into_iter().find(|it| Piece::Entity(it.1).is_crate());
    let on_a_goal = example.filter(|_| !maze.goals().is_empty()).map(|(_, entity)| {
        let tile = Tile::Entity(entity);
        Face::of(maze, tile).over(maze, Tile::Goal, 3, false)
            + format!(" {} on a goal", maze.word(tile))
    });
    maze.key().tiles.into_iter().map(entry).chain(on_a_goal).collect()
}

/// The rules, and the key with as many entries to a line as fit. The course's go without saying.
pub(crate) fn legend(maze: &Maze, width: usize, height: usize) -> Vec<Line> {
    let mut rules = if maze.is_course() { Vec::new() } else { maze.key().rules };
    let reactions = rules.split_off(rules.len() - maze.rulebook().reactions().len());
    let rules = Look::FAINT.on(rules.join(" ")).wrapped(width);
    let entries =
        [key(maze), reactions.into_iter().map(|it| Look::FAINT.on(it)).collect()].concat();
    let room = height.saturating_sub(rules.len());
    [rules, fitted(&entries, room, |entries| flowed(entries, width.saturating_sub(1)))].concat()
}

pub(crate) fn lines(maze: &Maze, scene: &Scene<'_>, view: &View, scale: Scale) -> Vec<Line> {
    let (terrain, marked, trail) = (maze.terrain(), scene.marked(), trail(maze, scene, view));
    let width = scale.cell.0 - usize::from(terrain.has_walls());
    let tile = |cell: Cell| match scene.overlay.moving {
        Some((from, at)) if cell == at => maze.tile(from),
        Some((from, _)) if cell == from => maze.tile_under(cell),
        _ => maze.tile(cell),
    };
    let draw = |cell: Cell| {
        let (top, under, is_marked) = (tile(cell), maze.tile_under(cell), marked == Some(cell));
        let face = match (top, trail.get(&cell)) {
            (Tile::Barrier, _) if !is_marked => return Look::FAINT.on("█".repeat(width)),
            (Tile::Floor, Some(&(arrow, look))) => Face::new(arrow, look),
            _ => Face::of(maze, top),
        };
        if top.is_piece() && under != Tile::Floor && Some(top) != maze.winner().map(Tile::Player) {
            face.over(maze, under, width, is_marked)
        } else if terrain.has_wall(cell, Direction::Down) {
            face.underlined(width)
        } else {
            face.alone(width, is_marked)
        }
    };
    let gap = |cell: Cell| {
        let is_underlined = |cell| maze.contains(cell) && terrain.has_wall(cell, Direction::Down);
        match terrain.has_wall(cell, Direction::Right) {
            true => Look::BOLD.on("│"),
            false if is_underlined(cell) && is_underlined(cell.step(Direction::Right)) => {
                Look::BOLD.on("_")
            }
            false if terrain.has_walls() => " ".into(),
            false => Line::default(),
        }
    };
    let rows = view.rows.clone().map(|row| {
        let cells = view.cols.clone().map(|col| Cell::new(row, col));
        view.row_number(row) + cells.map(|cell| draw(cell) + gap(cell)).collect::<Line>()
    });
    [view.column_numbers(scale.cell.0, |col| view.columns_before(col) * scale.cell.0 + 2)]
        .into_iter()
        .chain(rows)
        .collect()
}

/// What stands for a tile or a piece in its cell.
struct Face {
    /// One or two columns wide.
    glyph: String,
    look: Look,
    /// What fills the rest of the cell.
    padding: char,
}

impl Face {
    fn new(glyph: char, look: Look) -> Self {
        Self { glyph: glyph.into(), look, padding: ' ' }
    }

    fn of(maze: &Maze, tile: Tile) -> Self {
        let look = match tile {
            Tile::Barrier => return Self::new('█', Look::PLAIN),
            Tile::Floor => return Self::new('·', Look::FAINT),
            Tile::Goal => GOAL,
            Tile::Player(player) => player_look(player).inverted(),
            Tile::CREATURE => Look::BOLD.coloured(Colour::Magenta).inverted(),
            Tile::Entity(_) => Look::BOLD.coloured(Colour::Yellow).inverted(),
            Tile::Gem => Look::BOLD.coloured(Colour::Cyan),
            Tile::Portal(_) => Look::BOLD.coloured(Colour::Magenta),
            Tile::Custom(_) if tile.has_hole() => Look::BOLD.coloured(Colour::Red),
            Tile::Custom(_) | Tile::Named(..) => Look::BOLD,
        };
        let mut face = Self::new(maze.symbol(tile), look);
        if let Some(appearance) = maze.appearance(tile) {
            face.look.colour = Colour::nearest(appearance.colour);
            if !appearance.is_glyph_shared && (1..=2).contains(&appearance.glyph.width()) {
                face.glyph = appearance.glyph;
            }
        }
        if matches!(tile, Tile::Named(_, answers) if answers == [Answer::Barrier; 4]) {
            face.padding = '▒';
        }
        face
    }

    fn alone(&self, width: usize, is_marked: bool) -> Line {
        self.between(
            width,
            match (is_marked, width) {
                (false, _) => [self.padding; 2],
                (true, 3) => ['[', ']'],
                (true, _) => ['*', ' '],
            },
        )
    }

    /// A piece, after the symbol of the tile under it: `gc` is a crate on a goal. `<` is the mark.
    fn over(&self, maze: &Maze, under: Tile, width: usize, is_marked: bool) -> Line {
        let tile = Self::of(maze, under);
        let is_narrow = |glyph: &String| glyph.width() == 1;
        let glyphs = [tile.glyph.clone(), maze.symbol(under).into()];
        let glyph = glyphs.into_iter().find(is_narrow).unwrap_or_else(|| "_".into());
        let Some(room) = width.checked_sub(1 + self.glyph.width()) else {
            return self.alone(width, is_marked);
        };
        tile.look.on(glyph)
            + self.look.on(self.glyph.clone() + &if is_marked { "<" } else { " " }.repeat(room))
    }

    fn underlined(&self, width: usize) -> Line {
        match &*self.glyph {
            "·" => Look::BOLD.on("_".repeat(width)),
            _ => self.between(width, ['_', '_']),
        }
    }

    /// The glyph between two marks, cut to the cell's width. A wide glyph replaces the second mark.
    fn between(&self, width: usize, [before, after]: [char; 2]) -> Line {
        let room = width - self.glyph.width().clamp(1, 2);
        let marks = [(room > 0).then_some(before), (room > 1).then_some(after)];
        let [before, after] = marks.map(String::from_iter);
        self.look.on(before + &self.glyph + &after)
    }
}

/// An arrow for each cell in view that the last slide passed, in the way that it left there.
fn trail(maze: &Maze, scene: &Scene<'_>, view: &View) -> BTreeMap<Cell, (char, Look)> {
    let Some(Step::Move(Played::Slid(slid))) = scene.last_step else { return BTreeMap::new() };
    let strides = maze.path_taken(slid).into_iter().filter(|stride| !stride.is_jump);
    let arrows = strides.map(|stride| {
        let look = match stride.piece {
            Piece::Player(player) => player_look(player),
            Piece::Entity(_) => Look::PLAIN,
        };
        (
            stride.to.step(stride.direction.opposite()),
            (['↑', '↓', '←', '→'][stride.direction as usize], look),
        )
    });
    arrows
        .filter(|(cell, _)| view.rows.contains(&cell.row) && view.cols.contains(&cell.col))
        .collect()
}
