//! Shares a window among the parts of a page. The board comes first, and stays put as the news changes.

use super::scrolling::pointers;
use crate::picture::{Line, Look, Picture, Scene, View, flowed};

/// The least width of the panel beside the board, and the space before it.
const PANEL_WIDTH: usize = 22;
const GAP: usize = 3;
/// The lines that are kept for news, if the board leaves them.
const NEWS_LINES: usize = 2;

pub(crate) struct Page {
    pub title: Line,
    pub score: Line,
    pub story: Line,
    /// What the tiles or clues mean.
    pub key: Vec<Line>,
    pub news: Line,
    /// What the keyboard does, the most needed first.
    pub controls: Vec<Line>,
}

impl Page {
    /// The lines, and the part of the board that they show, unless that is all.
    pub(crate) fn around(
        &self,
        scene: &Scene<'_>,
        (width, height): (usize, usize),
    ) -> (Vec<Line>, Option<View>) {
        let controls = flowed(&self.controls, width);
        let news = self.news.wrapped(width);
        let mut picture = scene.draw(width, height.saturating_sub(1 + news.len().max(1)));
        if picture.part.is_some() {
            let footer = (NEWS_LINES + controls.len() + 2).min(height / 4).max(news.len());
            picture = part_in(scene, width, height.saturating_sub(1 + footer));
        }
        let mut board = picture.lines;
        let board_width = board.iter().map(Line::width).max().unwrap_or(0);
        let pointers = picture.part.as_ref().map(|view| pointers(scene.board, view));
        let below = height.saturating_sub(1 + board.len() + pointers.iter().len());
        let mut spare = below.saturating_sub(NEWS_LINES + controls.len());

        let panel_width = width.saturating_sub(board_width + GAP);
        let has_panel = panel_width >= PANEL_WIDTH;
        let (mut story, mut key) = (self.story.wrapped(width), flowed(&self.key, width));
        let mut panel = Vec::new();
        if has_panel {
            if story.len() > spare {
                story.clear();
                panel = self.story.wrapped(panel_width);
            }
            panel.push(Line::default());
            let listed = Vec::from_iter(self.key.iter().flat_map(|it| it.wrapped(panel_width)));
            let fits = panel.len() + listed.len() + story.len() <= board.len() + spare;
            panel.extend(if fits { listed } else { flowed(&self.key, panel_width) });
            key.clear();
        }
        key = cut(key, spare - story.len().min(spare / 2));
        story = cut(story, spare - key.len());
        spare -= story.len() + key.len();
        let panel = cut(panel, board.len() + spare);
        spare -= panel.len().saturating_sub(board.len());
        // Long news takes its extra lines from the end of the panel, so that the controls stay in view.
        let kept = (panel.len() + spare + NEWS_LINES).saturating_sub(news.len());
        let panel = cut(panel, kept.max(board.len()));
        board.resize(board.len().max(panel.len()), Line::default());
        for (line, beside) in board.iter_mut().zip(panel) {
            *line += Line::from(" ".repeat(board_width + GAP - line.width())) + beside;
        }

        let gap = vec![Line::default(); usize::from(spare >= 2)];
        let mut lines = vec![self.header(width)];
        lines.extend([story, gap.clone(), board, Vec::from_iter(pointers), key, gap].concat());
        let room = height.saturating_sub(lines.len());
        let news_end =
            lines.len() + news.len().max(NEWS_LINES.min(room.saturating_sub(controls.len())));
        lines.extend(news);
        lines.resize(news_end, Line::default());
        lines.extend(controls);
        (lines, picture.part)
    }

    /// All the words and no board, for when they don't fit beside it.
    pub(crate) fn in_full(&self, width: usize) -> Vec<Line> {
        let parts = [
            std::slice::from_ref(&self.title),
            std::slice::from_ref(&self.story),
            &self.key,
            &self.controls,
        ];
        let wrapped =
            parts.map(|part| part.iter().flat_map(|line| line.wrapped(width)).collect::<Vec<_>>());
        wrapped
            .into_iter()
            .filter(|lines| !lines.is_empty())
            .collect::<Vec<_>>()
            .join(&Line::default())
    }

    fn header(&self, width: usize) -> Line {
        self.title.clipped(width.saturating_sub(self.score.width() + GAP))
            + " ".repeat(GAP)
            + self.score.clone()
    }
}

/// As much of a large board as fits. `draw` allows for all of a grid's box lines, and only some show.
fn part_in(scene: &Scene<'_>, width: usize, height: usize) -> Picture {
    const MOST_BOX_LINES: usize = 6;
    let mut tries = (1..=MOST_BOX_LINES).rev().map(|extra| scene.draw(width, height + extra));
    tries.find(|picture| picture.lines.len() < height).unwrap_or_else(|| scene.draw(width, height))
}

fn cut(mut lines: Vec<Line>, room: usize) -> Vec<Line> {
    if lines.len() > room {
        lines.truncate(room);
        lines.last_mut().into_iter().for_each(|last| *last = Look::FAINT.on("… F1 shows all"));
    }
    lines
}
