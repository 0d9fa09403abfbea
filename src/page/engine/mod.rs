//! What runs inside a page, as WebAssembly: `web/engine/` builds it. The page's scripts send requests
//! as JSON and show the replies; `../player/protocol.d.ts` describes both.

mod answer;
mod booklet;
mod controls;
mod overlay;
mod player;

use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use answer::WorkedAnswer;
pub(crate) use player::{BrowserPlayer, PlayerInput, solve};

use crate::formats::{self, SvgOptions};
use crate::game::Game;
use crate::rules::Board;
use crate::session::{OldPageRecord, PlayOptions, SavedProgress, Session, identity};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum PackRequest {
    Open { puzzles: String, answers: Vec<WorkedAnswer> },
    Summary { level: usize, stored: StoredRecords },
    Thumbnail { level: usize },
    Play { level: usize, stored: StoredRecords, input: PlayerInput },
    Print { level: usize },
    Solve { query: String },
}

/// What the browser holds under a level's keys: this release's, and then those of release 0.2.
type StoredRecords = Vec<Option<String>>;

/// A page's levels, and the one in play.
#[derive(Default)]
pub(crate) struct Pack {
    levels: Vec<(Board, WorkedAnswer)>,
    in_play: Option<(usize, Game, BrowserPlayer)>,
}

impl Pack {
    pub(crate) fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|cause| cause.to_string());
        match request.and_then(|request| self.reply(request)) {
            Ok(value) => json!({ "value": value }).to_string(),
            Err(fault) => json!({ "fault": fault }).to_string(),
        }
    }

    fn reply(&mut self, request: PackRequest) -> Result<Value, String> {
        let level = |index: usize| self.levels.get(index).ok_or("there is no such level");
        Ok(match request {
            PackRequest::Open { puzzles, answers } => {
                let boards = formats::read_json(&puzzles).map_err(|error| error.message.clone())?;
                self.levels = boards.into_iter().zip(answers).collect();
                self.levels.iter().map(|(board, _)| heading(board)).collect()
            }
            PackRequest::Summary { level: index, stored } => {
                let (board, answer) = level(index)?;
                let (achievement, mut words) = progress(board, answer, &stored).achievement();
                if let (true, Some(par)) = (words.is_empty(), answer.par().moves()) {
                    words = format!("par {par}");
                }
                json!({ "achievement": achievement, "words": words })
            }
            PackRequest::Thumbnail { level: index } => {
                picture(&level(index)?.0, SvgOptions { colour: true, ..bare() }).into()
            }
            PackRequest::Print { level: index } => {
                let (board, answer) = level(index)?;
                booklet::card(board, answer)
            }
            PackRequest::Play { level: index, stored, input } => {
                let (board, answer) = level(index)?;
                let (before, par) = (progress(board, answer, &stored), answer.par());
                let game = Game::new(board.clone(), None);
                self.in_play.take_if(|(playing, ..)| *playing != index);
                let (_, game, player) = self.in_play.get_or_insert_with(|| {
                    let mut session = Session::new(&game, PlayOptions::default());
                    session.set_par(par);
                    (index, game, BrowserPlayer::new(session))
                });
                // Every input acts on the game as it is stored, which another tab may have played on.
                player.session.resume(&before, game);
                let resumed = player.session.progress(game);
                let frame = player.take(input, game);
                let after = Some(player.session.progress(game)).filter(|after| *after != resumed);
                json!({ "frame": frame, "store": after.map(|it| json!(it).to_string()) })
            }
            PackRequest::Solve { query } => solve(&query)?,
        })
    }
}

fn heading(board: &Board) -> Value {
    let untitled = || format!("{}×{} {}", board.rows(), board.cols(), board.kind().name());
    let old = OldPageRecord::keys(board).into_iter().map(|key| format!("pz-progress-1:{key}"));
    let keys = [format!("pz-progress-2:{}", identity(board))].into_iter().chain(old);
    json!({
        "title": board.caption().title().map_or_else(untitled, String::from),
        "isTitled": board.caption().title().is_some(),
        "storageKeys": Vec::from_iter(keys),
    })
}

fn progress(board: &Board, answer: &WorkedAnswer, stored: &StoredRecords) -> SavedProgress {
    let old = stored.iter().skip(1).flatten().next();
    let migrated = || serde_json::from_str::<OldPageRecord>(old?).ok();
    let own =
        stored.first().and_then(Option::as_ref).and_then(|text| serde_json::from_str(text).ok());
    own.or_else(|| Some(migrated()?.migrated(board, answer.par()))).unwrap_or_default()
}

/// For a picture of the board alone: a page sets the words around it.
fn bare() -> SvgOptions {
    SvgOptions { omits_key: true, ..SvgOptions::default() }
}

fn picture(board: &Board, options: SvgOptions) -> String {
    formats::svg(board, &[], &options)
}

/// An icon and a phrase for each kind of tile and piece.
fn legend(board: &Board, is_coloured: bool) -> Vec<(String, String)> {
    let Some(maze) = board.maze() else { return Vec::new() };
    let tiles = maze.key().tiles.into_iter();
    tiles.map(|(tile, words)| (formats::sprite(maze, tile, is_coloured), words)).collect()
}
