//! Slow and plain answers, from the rules core alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::rules::{Cell, Direction, Maze, Player, Slide};
use crate::solve::maze::Mode;

type Key = (Vec<Option<Cell>>, Option<Player>);

fn key(maze: &Maze, mode: Mode) -> Key {
    let turn = matches!(mode, Mode::Turns(_)).then(|| maze.turn());
    (maze.players().map(|player| maze.position(player)).collect(), turn)
}

/// Each move that the mode allows, in order, with the maze it leaves.
pub fn successors(maze: &Maze, mode: Mode) -> Vec<(Slide, Maze)> {
    let may_move = |&player: &Player| match mode {
        _ if maze.is_over() => false,
        Mode::Alone(hero) => player == hero,
        Mode::Turns(_) => player == maze.turn(),
        Mode::Team(_) => true,
    };
    let slides = |player| Direction::ALL.map(|direction| Slide { player, direction });
    let play = |slide| {
        let mut next = maze.clone();
        next.slide(slide).unwrap();
        (slide, next)
    };
    maze.players().filter(may_move).flat_map(slides).map(play).collect()
}

pub fn is_won(maze: &Maze, mode: Mode) -> bool {
    maze.winner().is_some_and(|winner| mode.hero().is_none_or(|hero| hero == winner))
}

/// How many shortest ways there are, and the first `listed` of them.
pub fn shortest_ways(maze: &Maze, mode: Mode, listed: usize) -> (u64, Vec<Vec<Slide>>) {
    type Ways = (u64, Vec<Vec<Slide>>);
    let mut seen = HashSet::new();
    let mut layer = HashMap::from([(key(maze, mode), (maze.clone(), (1, vec![vec![]])))]);
    let mut won = Ways::default();
    while won.0 == 0 && !layer.is_empty() {
        seen.extend(layer.keys().cloned());
        for (maze, (count, ways)) in std::mem::take(&mut layer).into_values() {
            for (slide, next) in successors(&maze, mode) {
                let known = match key(&next, mode) {
                    _ if is_won(&next, mode) => &mut won,
                    key if seen.contains(&key) => continue,
                    key => &mut layer.entry(key).or_insert((next, Ways::default())).1,
                };
                known.0 = known.0.saturating_add(count);
                known.1.extend(ways.iter().map(|way| [way, &[slide][..]].concat()));
                known.1.sort();
                known.1.truncate(listed);
            }
        }
    }
    won
}

/// Every maze that play can lead to, the given one first.
fn closure(maze: &Maze, mode: Mode) -> Vec<Maze> {
    let (mut all, mut seen) = (vec![maze.clone()], HashSet::from([key(maze, mode)]));
    let mut done = 0;
    while done < all.len() {
        let next = successors(&all[done], mode).into_iter().map(|(_, next)| next);
        all.extend(next.filter(|next| seen.insert(key(next, mode))));
        done += 1;
    }
    all
}

pub fn forced_win(maze: &Maze, hero: Player) -> Option<u64> {
    let mode = Mode::Turns(Some(hero));
    let all = closure(maze, mode);
    let ids: HashMap<Key, usize> = all.iter().map(|maze| key(maze, mode)).zip(0..).collect();
    let children = |maze| successors(maze, mode).iter().map(|s| ids[&key(&s.1, mode)]).collect();
    let children: Vec<Vec<usize>> = all.iter().map(children).collect();
    let mut wins: Vec<bool> = all.iter().map(|maze| is_won(maze, mode)).collect();
    let mut turns = 0;
    while !wins[0] {
        let wins_in_one_more = |(maze, children): (&Maze, &Vec<usize>)| match maze.turn() {
            _ if maze.is_over() => is_won(maze, mode),
            turn if turn == hero => children.iter().any(|&child| wins[child]),
            _ => children.iter().all(|&child| wins[child]),
        };
        let next: Vec<bool> = all.iter().zip(&children).map(wins_in_one_more).collect();
        if next == wins {
            return None;
        }
        (wins, turns) = (next, turns + 1);
    }
    Some(turns)
}

/// The reachable cells and the traps.
pub fn roam(maze: &Maze, player: Player) -> (Vec<Cell>, Vec<Cell>) {
    let mode = Mode::Alone(player);
    let all = closure(maze, mode);
    let cells = |keep: &dyn Fn(&Maze) -> bool| {
        let kept = all.iter().filter(|maze| keep(maze)).filter_map(|maze| maze.position(player));
        kept.collect::<BTreeSet<_>>().into_iter().collect()
    };
    (cells(&|_| true), cells(&|maze| !closure(maze, mode).iter().any(|end| is_won(end, mode))))
}
