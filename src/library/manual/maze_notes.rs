//! Help on the words of a maze's notes, which are no part of the script language.

use super::keywords::Keyword;

/// In place of a keyword, each entry has all the words that `help` explains by it.
pub(crate) const MAZE_NOTES: &[Keyword] = &[
    (
        "where notes",
        "where NOTE…",
        "Starts the notes under a drawing. Write one note on each line. In a maze, notes define symbols (see `help is`), add rules of your own (see `help on`), and set `mode`, `win` and `within`. In a sudoku, the notes are its clues (see `help clue`). Both games can have a `title` and a `story`.",
        ("load maze(\"1-s-g\\nwhere\\n  s is stop\")\nprint letters(solution())", "rr\n"),
    ),
    (
        "is ice stop barrier hole mirror tiles",
        "SYMBOL is WORD",
        "Says what a symbol in the drawing stands for. A piece slides over `ice`, stops on a `stop`, stops in front of a `barrier`, and falls into a `hole`. `up`, `down`, `left` and `right` turn it that way. You can give four of these words, for a piece that is moving up, down, left and right: `/ is right left down up` is a mirror. A symbol can also be a `gem`, `portal`, `crate`, `box` or `creature`. With a cell in place of a symbol, `r2c3 is s` says which tile the piece in that cell stands on.",
        ("load maze(\"1-v\\n--g\\nwhere\\n  v is down\")\nprint letters(solution())", "r\n"),
    ),
    (
        "ground floor",
        "- is stop",
        "Ground is the tile that `-` stands for. It is normally ice. With `- is stop`, pieces cross it one cell at a time. In a reaction, `it becomes ground` empties a cell.",
        ("load maze(\"1--g\\nwhere\\n  - is stop\")\nprint letters(solution())", "rrr\n"),
    ),
    (
        "gem",
        "* is gem",
        "A tile that the first player to enter it takes. Nobody can win while a gem is left, and until then the goal doesn't stop anyone.",
        ("load maze(\"1-g*\\nwhere\\n  * is gem\")\nprint letters(solution())", "rl\n"),
    ),
    (
        "portal",
        "@ is portal",
        "A tile that must be on the board exactly twice. A piece that enters one end slides on from the other end, unless another piece is standing there. Give each pair of portals its own symbol.",
        ("load maze(\"1@x@g\\nwhere\\n  @ is portal\")\nprint letters(solution())", "r\n"),
    ),
    (
        "crate",
        "c is crate",
        "A piece that slides away when a player runs into it. The player stops where it hit the crate. With `win crates`, you win by putting a crate on every goal. In a reaction, the word `crate` covers boxes too.",
        (
            "load maze(\"1c--g\\nwhere\\n  c is crate\\n  win crates\")\nslide right\nprint crates, outcome",
            "[r1c5] won\n",
        ),
    ),
    (
        "box sokoban",
        "b is box",
        "A crate that the player follows for one cell after pushing it. Together with `- is stop` and `win crates`, this gives the rules of Sokoban. pz reads and writes that game's `.xsb` and `.sok` files.",
        (
            "load maze(\"######\\n#@$ .#\\n######\")\nprint piece(r2c3), letters(solution())",
            "box rr\n",
        ),
    ),
    (
        "creature",
        "e is creature",
        "A piece that can't be pushed, and moves only when a reaction moves it (see `help slides`). It is harmless unless a reaction says otherwise, such as `on bump player by creature: lose`.",
        (
            "load maze(\"1xg-e\\nwhere\\n  e is creature\\n  on move: creature slides left\")\nslide up\nprint piece(r1c3)",
            "creature\n",
        ),
    ),
    (
        "called",
        "SYMBOL is WORD called NAME",
        "Gives a tile or a piece a name, so that reactions can tell it from others that act the same way. A name is made of letters, digits and hyphens.",
        ("load maze(\"1k-g\\nwhere\\n  k is ice called key\")\nprint tile(r1c2)", "key\n"),
    ),
    (
        "looks",
        "NAME looks [CHARACTER] [COLOUR]",
        "Sets how a named tile or piece is drawn. Give one character or emoji, a colour, or both. A colour is a CSS name such as `gold`, or `#rrggbb`. Looks don't affect the game, so two boards that differ only in their looks are equal.",
        (
            "load maze(\"1k-g\\nwhere\\n  k is ice called key\")\nlet plain = board\nnote \"key looks gold\"\nprint board == plain",
            "true\n",
        ),
    ),
    (
        "on by reaction reactions",
        "on EVENT [by WHO] [if CONDITION]: EFFECT, …",
        "A reaction, which is a rule of your own: when the event happens, the effects run. The events are `enter TILE`, `leave TILE`, `bump` and `move`. The effects are `becomes`, `gain`, `spend`, `stops`, `turns`, `lose`, `slides` and `steps`, and each has its own help. `by WHO` limits the reaction to some pieces: `player`, `p1`, `crate`, `creature`, `piece` (any of them) or a piece's name. Without `by`, any piece sets it off. For `if`, see `help some`. Reactions run in the order in which they are written.",
        (
            "load maze(\"1kDg\\nwhere\\n  k is ice called key\\n  D is barrier called door\")\nnote \"on enter key: door becomes ground\"\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "enter leave it",
        "on enter TILE: …    on leave TILE: …",
        "These events happen when a piece slides into a cell with that tile, or out of one. In the effects, `it` is that cell and `mover` is the piece.",
        (
            "load maze(\"1~-xg\\nwhere\\n  ~ is ice called thin-ice\")\nnote \"on leave thin-ice: it becomes hole\"\nslide right\nprint tile(r1c2)",
            "hole\n",
        ),
    ),
    (
        "bump",
        "on bump [TILE or WHO]: …",
        "This event happens when a piece is blocked by that barrier or piece. In the effects, `it` is the barrier's cell or the piece that was hit. `on bump` by itself happens whenever a piece is blocked, even by a thin wall or the edge, and has no `it`.",
        (
            "load maze(\"1-Rg\\nwhere\\n  R is barrier called rock\")\nnote \"on bump rock: it becomes ground\"\nprint letters(solution())",
            "rr\n",
        ),
    ),
    (
        "move",
        "on move [if CONDITION]: …",
        "This event happens after every move, even a blocked one or one that reached the goal. Only its reactions can move pieces (see `help slides`).",
        (
            "load maze(\"1Dg\\nwhere\\n  D is barrier called door\")\nnote \"on move: door becomes ground\"\nprint len(solution())",
            "2\n",
        ),
    ),
    (
        "becomes nothing",
        "it becomes TILE    TILE becomes TILE    WHO becomes NAME",
        "An effect that changes one cell, every cell with some tile, or some pieces. `becomes nothing` removes pieces. All the `becomes` of one reaction happen at the same time, so `a becomes b, b becomes a` swaps the two. Players, gems, goals and portals can't be changed.",
        (
            "load maze(\"1cxg\\nwhere\\n  c is crate\")\nnote \"on bump crate: it becomes nothing\"\nslide right\nprint crates",
            "[]\n",
        ),
    ),
    (
        "gain spend have",
        "gain NAME    spend NAME    have [N or no] NAME",
        "A count records something that the players hold, such as keys. The effect `gain` adds 1 to it, and `spend` subtracts 1. All players share each count, and it stays between 0 and 99. Test it with the conditions `have key`, `have 3 key` (at least 3) and `have no key`. The note `have 2 key` sets its starting value, and a script reads it with `held`.",
        (
            "load maze(\"1kkg\\nwhere\\n  k is ice called key\")\nnote \"on enter key by player: gain key\"\nslide right\nprint held",
            "[\"key\": 2]\n",
        ),
    ),
    (
        "mover stops turns",
        "mover stops    mover turns DIRECTION",
        "`mover` is the piece that set off the reaction. These two effects stop it or turn it, in place of what the tile would do. They work only in `on enter`.",
        (
            "load maze(\"1a-xg\\nwhere\\n  a is ice called glue\")\nnote \"on enter glue: mover stops\"\nslide right\nprint position(p1)",
            "r1c2\n",
        ),
    ),
    (
        "lose lost fell",
        "on EVENT: lose",
        "An effect that ends the move at once and loses the game. When pz prints or saves such a board, it adds the note `lost`.",
        (
            "load maze(\"1!g\\nwhere\\n  ! is ice called alarm\")\nnote \"on enter alarm: lose\"\nslide right\nprint outcome",
            "lost\n",
        ),
    ),
    (
        "slides steps along back toward",
        "WHO slides WAY    WHO steps WAY",
        "These effects move pieces, and work only in `on move`. `slides` moves each piece until something stops it, and `steps` moves it by one cell. WAY is `up`, `down`, `left`, `right`, `along` (the direction of the move that was just played), `back` (the opposite direction) or `toward p1`. With `toward`, a piece tries left or right first, and then up or down.",
        (
            "load maze(\"g1--e\\nwhere\\n  e is creature\")\nnote \"on move: creature steps toward p1\"\nslide up\nprint piece(r1c4)",
            "creature\n",
        ),
    ),
    (
        "some no all under beside condition",
        "some A    no A    all A on B    have NAME",
        "The conditions that follow `if` and `win`. Join several with `and`; there is no `or`. `some coin` is true if the board has such a tile or piece, and `no coin` if it has none. `some crate on plate`, `no crate on plate` and `all crate on plate` test what pieces stand on, and you can leave out `some`. `all plate under crate` is true if every plate has a crate on it. `some player beside guard` and `no player beside guard` test neighbouring cells. For `have`, see `help gain`.",
        (
            "load maze(\"1-e-\\nwhere\\n  e is stop called exit\\n  win p1 on exit\")\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "mode team alone together",
        "mode turns    mode team    mode alone    mode together",
        "Sets who moves. With `turns`, the default, the players move in turn. With `team`, any player may move at any time. With `alone`, only one player moves: the one named by `win`, or else the lowest. With `together`, each move slides every player in the same direction.",
        (
            "load maze(\"1-g\\n2-g\\nwhere\\n  mode together\\n  win all\")\nprint letters(solution())",
            "r\n",
        ),
    ),
    (
        "win",
        "win any    win p2    win all    win crates    win gems    win CONDITION",
        "Sets how the game is won. `any`, the default, needs any player on a goal, and `p2` needs that player on a goal. `all` needs a player on every goal, and `crates` a crate on every goal. Every gem must be taken too, and `gems` needs only that. With a condition (see `help some`), the maze needs no goal, and a goal doesn't stop anyone.",
        (
            "load maze(\"$1-$\\nwhere\\n  $ is ice called coin\\n  on enter coin: it becomes ground\\n  win no coin\")\nprint len(solution())",
            "2\n",
        ),
    ),
    (
        "within",
        "within N",
        "Sets how many moves are left. A blocked move uses one too. The game is lost when they run out.",
        ("load maze(\"1-\\n-g\\nwhere\\n  within 1\")\nprint solution()", "none\n"),
    ),
];
