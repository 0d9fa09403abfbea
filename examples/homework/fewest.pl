% An answer to that homework: every shortest way for player 1 to the goal.
%   swipl fewest.pl NAME.scm
:- initialization(main, main).

main([File]) :-
    read_file_to_terms(File, [_Moves | Maze], []),
    at(Maze, Start, 1),
    shortest(Maze, [Start-[]], [Start], Ways),
    forall(member(Way, Ways), writeln(Way)).

at(Maze, R/C, Thing) :- nth1(R, Maze, Row), nth1(C, Row, Thing).

step(u, -1, 0).
step(d, 1, 0).
step(l, 0, -1).
step(r, 0, 1).

slide(Maze, From, _, From) :- at(Maze, From, g), !.
slide(Maze, R/C, Move, To) :-
    step(Move, Down, Right), R1 is R + Down, C1 is C + Right,
    at(Maze, R1/C1, Next), memberchk(Next, [-, g, 1]), !,
    slide(Maze, R1/C1, Move, To).
slide(_, At, _, At).

% Breadth first: each level holds every shortest way to the cells that it reaches.
shortest(_, [], _, []) :- !.
shortest(Maze, Level, _, Ways) :-
    setof(Way, Cell^(member(Cell-Way, Level), at(Maze, Cell, g)), Ways), !.
shortest(Maze, Level, Seen, Ways) :-
    findall(To-Longer, (
        member(From-Way, Level), step(Move, _, _), slide(Maze, From, Move, To),
        \+ memberchk(To, Seen), append(Way, [Move], Longer)
    ), Next),
    pairs_keys(Next, Cells), append(Cells, Seen, Reached),
    shortest(Maze, Next, Reached, Ways).
