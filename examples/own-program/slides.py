"""Slides player 1 through the maze on standard input, and prints the maze afterwards.

    python3 slides.py MOVES < maze.txt
"""
import sys

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def slide(maze: list[list[str]], moves: str) -> None:
    row = next(index for index, cells in enumerate(maze) if "1" in cells)
    col = maze[row].index("1")
    maze[row][col] = "-"
    for down, right in map(STEPS.__getitem__, moves):
        while maze[row][col] != "g" and maze[row + down][col + right] != "x":
            row, col = row + down, col + right
    maze[row][col] = "1"


if __name__ == "__main__":
    board = [list(line) for line in sys.stdin.read().split()]
    slide(board, sys.argv[1])
    print("\n".join(map("".join, board)))
