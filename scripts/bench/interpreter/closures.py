from collections.abc import Callable

Shift = Callable[[int], int]


def adder(n: int) -> Shift:
    return lambda x: x + n


def compose(f: Shift, g: Shift) -> Shift:
    return lambda x: g(f(x))


def fold(xs: list[int], start: int, step: Callable[[int, int], int]) -> int:
    for x in xs:
        start = step(start, x)
    return start


def total(rounds: int) -> int:
    xs, result = list(range(1, 11)), 0
    for i in range(1, rounds + 1):
        shift = compose(adder(i), adder(1))
        result = fold(xs, result, lambda so_far, x: (so_far + shift(x)) % 1_000_003)
    return result


print(total(200_000))
