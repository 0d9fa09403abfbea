//! Slow and plain answers, from `Maze::slide` alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::rules::{Cell, Direction, Ending, Maze, Mode, Player, Rules, Slide};
use crate::solve::maze::Objective;

#[derive(PartialEq, Eq, Hash, Clone)]
struct Key {
    drawing: Maze,
    turn: Option<Player>,
    ending: (Option<Player>, Option<Player>, bool),
}

/// It leaves out the moves that are left, so a position counts where it is first met.
fn key(maze: &Maze, mode: Mode) -> Key {
    let rules = Rules { mode: Mode::Turns, within: None, ..maze.rules() };
    Key {
        drawing: maze.clone().with_rules(rules).unwrap(),
        turn: (mode == Mode::Turns).then(|| maze.turn()),
        ending: (maze.winner(), maze.fallen(), maze.is_lost()),
    }
}

/// Each move that the objective allows, in order, with the maze it leaves.
pub(crate) fn successors(maze: &Maze, objective: Objective) -> Vec<(Slide, Maze)> {
    if maze.is_over() {
        return Vec::new();
    }
    let lone = objective.winner.or(maze.rules().win.player()).unwrap_or(maze.lowest_player());
    let may_move = |&player: &Player| match objective.mode {
        Mode::Alone => player == lone,
        Mode::Turns => player == maze.turn(),
        Mode::Team => true,
        Mode::Together => player == maze.lowest_player(),
    };
    let mode = if objective.mode == Mode::Together { Mode::Together } else { Mode::Turns };
    let thawed = maze.clone().with_rules(Rules { mode, ..maze.rules() }).unwrap();
    let slides = |player| Direction::ALL.map(|direction| Slide { player, direction });
    let play = |slide| {
        let mut next = thawed.clone();
        next.slide(slide).unwrap();
        (slide, next)
    };
    maze.players().filter(may_move).flat_map(slides).map(play).collect()
}

pub(crate) fn is_won(maze: &Maze, objective: Objective) -> bool {
    maze.winner().is_some_and(|winner| objective.winner.is_none_or(|hero| hero == winner))
}

/// How many shortest ways there are, and the first `listed` of them.
pub(crate) fn shortest_ways(
    maze: &Maze,
    objective: Objective,
    listed: usize,
) -> (u64, Vec<Vec<Slide>>) {
    shortest_ways_until(maze, objective, listed, |maze| is_won(maze, objective), |_| false)
}

pub(crate) fn shortest_ways_until(
    maze: &Maze,
    objective: Objective,
    listed: usize,
    until: impl Fn(&Maze) -> bool,
    avoid: impl Fn(&Maze) -> bool,
) -> (u64, Vec<Vec<Slide>>) {
    type Ways = (u64, Vec<Vec<Slide>>);
    let mut seen = HashSet::new();
    let mut layer = HashMap::from([(key(maze, objective.mode), (maze.clone(), (1, vec![vec![]])))]);
    let mut won = Ways::default();
    while won.0 == 0 && !layer.is_empty() {
        seen.extend(layer.keys().cloned());
        for (maze, (count, ways)) in std::mem::take(&mut layer).into_values() {
            for (slide, next) in successors(&maze, objective) {
                let known = match key(&next, objective.mode) {
                    _ if next.is_lost() || avoid(&next) => continue,
                    _ if until(&next) => &mut won,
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

/// Every maze that play can lead to, the given one first. `None` if there are over `most`.
pub(crate) fn closure(maze: &Maze, objective: Objective, most: usize) -> Option<Vec<Maze>> {
    let (mut all, mut seen) = (vec![maze.clone()], HashSet::from([key(maze, objective.mode)]));
    let mut done = 0;
    while done < all.len() && all.len() <= most {
        let next = successors(&all[done], objective).into_iter().map(|(_, next)| next);
        all.extend(next.filter(|next| seen.insert(key(next, objective.mode))));
        done += 1;
    }
    (all.len() <= most).then_some(all)
}

/// The fewest turns in which `side` can force a game to an ending that it `wants`.
pub(crate) fn forced(maze: &Maze, side: &[Player], wants: impl Fn(Ending) -> bool) -> Option<u32> {
    if let Some(ending) = maze.ending() {
        return wants(ending).then_some(0);
    }
    let (objective, Rules { mode, within, .. }) = (Objective::of(maze), maze.rules());
    let endless = maze.clone().with_rules(Rules { within: None, ..maze.rules() }).unwrap();
    let all = closure(&endless, objective, usize::MAX)?;
    let ids: HashMap<Key, usize> = all.iter().map(|maze| key(maze, mode)).zip(0..).collect();
    let children =
        |maze| successors(maze, objective).iter().map(|s| ids[&key(&s.1, mode)]).collect();
    let children: Vec<Vec<usize>> = all.iter().map(children).collect();
    let mut wins: Vec<bool> = all.iter().map(|maze| maze.ending().is_some_and(&wants)).collect();
    let mut turns = 0;
    while !wins[0] {
        let wins_in_one_more = |(at, children): (&Maze, &Vec<usize>)| match at.ending() {
            Some(ending) => wants(ending),
            None if side.contains(&if mode == Mode::Alone { maze } else { at }.turn()) => {
                children.iter().any(|&child| wins[child])
            }
            None => children.iter().all(|&child| wins[child]),
        };
        let next: Vec<bool> = all.iter().zip(&children).map(wins_in_one_more).collect();
        if next == wins || within == Some(turns) {
            return None;
        }
        (wins, turns) = (next, turns + 1);
    }
    Some(turns)
}

/// The reachable cells and the traps.
pub(crate) fn roam(maze: &Maze, player: Player) -> (Vec<Cell>, Vec<Cell>) {
    let objective = Objective::roaming(maze, player);
    let closure = |maze| closure(maze, objective, usize::MAX).unwrap();
    let all = closure(maze);
    let cells = |keep: &dyn Fn(usize) -> bool| {
        let kept = (0..all.len()).filter(|&at| !all[at].is_lost() && keep(at));
        let kept = kept.filter_map(|at| all[at].position(player));
        kept.collect::<BTreeSet<_>>().into_iter().collect()
    };
    (cells(&|_| true), cells(&|at| !closure(&all[at]).iter().any(|end| is_won(end, objective))))
}
