//! Help on the words of a maze's notes, which are no part of the script language.

use super::keywords::Keyword;

/// In place of a keyword, each entry has all the words that `help` explains by it.
pub(crate) const MAZE_NOTES: &[Keyword] = &[
    (
        "where notes",
        "where NOTE…",
        "Starts the notes under a drawing, one to a line. A maze's notes give symbols a meaning (`help is`), state reactions (`help on`), and set `mode`, `win` and `within`. A sudoku's notes are its clues (`help clue`). Both may have a `title` and a `story`.",
        ("load maze(\"1-s-g\\nwhere\\n  s is stop\")\nprint letters(solution())", "rr\n"),
    ),
    (
        "is ice stop barrier hole mirror tiles",
        "SYMBOL is WORD",
        "Says what a symbol of the drawing stands for. A piece slides on over `ice`, halts on `stop`, stays outside a `barrier`, falls into a `hole`, and is turned by `up`, `down`, `left` or `right`. Four of these words answer a piece that moves up, down, left and right, so `/ is right left down up` is a mirror. `r2c3 is s` tells what lies under the piece in that cell. The other words are `gem`, `portal`, `crate`, `box` and `creature`.",
        ("load maze(\"1-v\\n--g\\nwhere\\n  v is down\")\nprint letters(solution())", "r\n"),
    ),
    (
        "ground floor",
        "- is stop",
        "The ground is what `-` stands for. It is ice, unless `- is stop` makes it a floor that pieces cross one cell at a time. In a reaction, `it becomes ground` clears a cell.",
        ("load maze(\"1--g\\nwhere\\n  - is stop\")\nprint letters(solution())", "rrr\n"),
    ),
    (
        "gem",
        "* is gem",
        "The first player to enter a gem's cell takes it. Nobody wins while a gem is left, and until then the goal is only ground.",
        ("load maze(\"1-g*\\nwhere\\n  * is gem\")\nprint letters(solution())", "rl\n"),
    ),
    (
        "portal",
        "@ is portal",
        "A portal's symbol is on the board exactly twice. A piece that enters one end slides on from the other, unless another piece stands there. Give each pair its own symbol.",
        ("load maze(\"1@x@g\\nwhere\\n  @ is portal\")\nprint letters(solution())", "r\n"),
    ),
    (
        "crate",
        "c is crate",
        "A piece that slides away when a player runs into it; the player stops. With `win crates`, every goal must hold one. In a reaction, `crate` means every crate and every box.",
        (
            "load maze(\"1c--g\\nwhere\\n  c is crate\\n  win crates\")\nslide right\nprint crates, outcome",
            "[r1c5] won\n",
        ),
    ),
    (
        "box sokoban",
        "b is box",
        "A crate that the player follows for one cell. With `- is stop` and `win crates`, this is Sokoban, and pz reads and writes that game's `.xsb` and `.sok` files.",
        (
            "load maze(\"######\\n#@$ .#\\n######\")\nprint piece(r2c3), letters(solution())",
            "box rr\n",
        ),
    ),
    (
        "creature",
        "e is creature",
        "A piece that can't be pushed and moves only by a reaction (`help slides`). It harms nobody unless a reaction says so, as `on bump player by creature: lose` does.",
        (
            "load maze(\"1xg-e\\nwhere\\n  e is creature\\n  on move: creature slides left\")\nslide up\nprint piece(r1c3)",
            "creature\n",
        ),
    ),
    (
        "called",
        "SYMBOL is WORD called NAME",
        "Names a tile or a piece, so that reactions can tell it from others that act the same. A name is letters, digits and hyphens.",
        ("load maze(\"1k-g\\nwhere\\n  k is ice called key\")\nprint tile(r1c2)", "key\n"),
    ),
    (
        "looks",
        "NAME looks [CHARACTER] [COLOUR]",
        "Sets how a named tile or piece is drawn: one character or emoji, a CSS colour name or `#rrggbb`, or both. It is no rule, so boards that differ only in looks are equal.",
        (
            "load maze(\"1k-g\\nwhere\\n  k is ice called key\")\nlet plain = board\nnote \"key looks gold\"\nprint board == plain",
            "true\n",
        ),
    ),
    (
        "on by reaction reactions",
        "on EVENT [by WHO] [if CONDITION]: EFFECT, …",
        "A reaction: a rule of your own. The events are `enter TILE`, `leave TILE`, `bump` and `move`. The effects are `becomes`, `gain`, `spend`, `stops`, `turns`, `lose`, `slides` and `steps`. WHO is `player`, `p1`, `crate`, `creature`, `piece` for any of them, or a piece's name; without `by`, any piece sets it off. For conditions see `help some`. Reactions run in the order written.",
        (
            "load maze(\"1kDg\\nwhere\\n  k is ice called key\\n  D is barrier called door\")\nnote \"on enter key: door becomes ground\"\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "enter leave it",
        "on enter TILE: …    on leave TILE: …",
        "Happens when a piece slides into such a cell, or out of one. `it` is that cell, and `mover` is the piece.",
        (
            "load maze(\"1~-xg\\nwhere\\n  ~ is ice called thin-ice\")\nnote \"on leave thin-ice: it becomes hole\"\nslide right\nprint tile(r1c2)",
            "hole\n",
        ),
    ),
    (
        "bump",
        "on bump [TILE or WHO]: …",
        "Happens when a piece is stopped by such a tile or piece, which is then `it`. `bump` alone happens at any of those, at a thin wall and at the edge.",
        (
            "load maze(\"1-Rg\\nwhere\\n  R is barrier called rock\")\nnote \"on bump rock: it becomes ground\"\nprint letters(solution())",
            "rr\n",
        ),
    ),
    (
        "move",
        "on move [if CONDITION]: …",
        "Happens after every move, even a blocked one or one that reached the goal. It is the only event in which pieces can be moved (`help slides`).",
        (
            "load maze(\"1Dg\\nwhere\\n  D is barrier called door\")\nnote \"on move: door becomes ground\"\nprint len(solution())",
            "2\n",
        ),
    ),
    (
        "becomes nothing",
        "it becomes TILE    TILE becomes TILE    WHO becomes NAME",
        "Changes one cell, every cell with that tile, or pieces. `becomes nothing` removes pieces. All the `becomes` of one reaction happen together, so `a becomes b, b becomes a` swaps. Players, gems, goals and portals never change.",
        (
            "load maze(\"1cxg\\nwhere\\n  c is crate\")\nnote \"on bump crate: it becomes nothing\"\nslide right\nprint crates",
            "[]\n",
        ),
    ),
    (
        "gain spend have",
        "gain NAME    spend NAME    have [N or no] NAME",
        "`gain` and `spend` add and subtract 1 from a count that all players share, from 0 to 99. The conditions `have key`, `have 3 key` and `have no key` test it. The note `have 2 key` sets it, and `held` gives it to a script.",
        (
            "load maze(\"1kkg\\nwhere\\n  k is ice called key\")\nnote \"on enter key by player: gain key\"\nslide right\nprint held",
            "[\"key\": 2]\n",
        ),
    ),
    (
        "mover stops turns",
        "mover stops    mover turns DIRECTION",
        "`mover` is the piece that set a reaction off. In `on enter`, these two effects replace what the tile would do to it.",
        (
            "load maze(\"1a-xg\\nwhere\\n  a is ice called glue\")\nnote \"on enter glue: mover stops\"\nslide right\nprint position(p1)",
            "r1c2\n",
        ),
    ),
    (
        "lose lost fell",
        "on EVENT: lose",
        "Ends the move at once, and the game is lost. A board that is written after such a loss has the note `lost`.",
        (
            "load maze(\"1!g\\nwhere\\n  ! is ice called alarm\")\nnote \"on enter alarm: lose\"\nslide right\nprint outcome",
            "lost\n",
        ),
    ),
    (
        "slides steps along back toward",
        "WHO slides WAY    WHO steps WAY",
        "Moves pieces in `on move`. A step is a slide of one cell. WAY is `up`, `down`, `left`, `right`, `along` (the direction that was played), `back` (its opposite) or `toward p1` (sideways if that gets nearer, or else up or down).",
        (
            "load maze(\"g1--e\\nwhere\\n  e is creature\")\nnote \"on move: creature steps toward p1\"\nslide up\nprint piece(r1c4)",
            "creature\n",
        ),
    ),
    (
        "some no all under beside condition",
        "some A    no A    all A on B    have NAME",
        "The conditions of `if` and `win`, joined with `and`. `some coin` and `no coin` ask whether there is such a tile or piece. `some crate on plate`, `no …` and `all …` ask what pieces stand on; `some` may be left out. `all plate under crate` asks it of every such tile. `some player beside guard` and `no …` ask about neighbours. For `have`, see `help gain`.",
        (
            "load maze(\"1-e-\\nwhere\\n  e is stop called exit\\n  win p1 on exit\")\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "mode team alone together",
        "mode turns    mode team    mode alone    mode together",
        "Says who moves: each player in turn (the default), any player in any order, only the player who must win, or all of them at once in the same direction.",
        (
            "load maze(\"1-g\\n2-g\\nwhere\\n  mode together\\n  win all\")\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "win",
        "win any    win p2    win all    win crates    win gems    win CONDITION",
        "Says what wins once no gem is left: any player on a goal (the default), that player on a goal, a player on every goal, a crate on every goal, or nothing more. With a condition (`help some`) the maze needs no goal, and a goal stops nobody.",
        (
            "load maze(\"$1-$\\nwhere\\n  $ is ice called coin\\n  on enter coin: it becomes ground\\n  win no coin\")\nprint len(solution())",
            "2\n",
        ),
    ),
    (
        "within",
        "within N",
        "Says how many moves are left, blocked ones included. The game is lost when they run out.",
        ("load maze(\"1-\\n-g\\nwhere\\n  within 1\")\nprint solution()", "none\n"),
    ),
];
