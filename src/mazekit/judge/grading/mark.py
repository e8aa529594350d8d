"""The arithmetic of a mark. Every table, page and export takes its numbers from here."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from mazekit.judge.rules import Rules
from mazekit.wording import counted


class Deduction(NamedTuple):
    reason: str
    share: Fraction  # of full marks


class Mark(NamedTuple):
    """`earned` is the share of full marks that the cases gave. Fractions keep the sums exact."""

    basis: str  # how it was earned, in words
    earned: Fraction
    deductions: tuple[Deduction, ...]
    full_marks: float

    @property
    def share(self) -> Fraction:
        return max(Fraction(0), self.earned - sum(it.share for it in self.deductions))

    @property
    def points(self) -> float:
        return self.points_for(self.share)

    def points_for(self, share: Fraction) -> float:
        """Round to two decimals, with a half going up, as a gradebook shows points."""
        hundredths = math.floor(100 * share * _exact(self.full_marks) + Fraction(1, 2))
        return min(hundredths / 100, float(self.full_marks))

    def rows(self) -> list[tuple[str, str]]:
        """Show the arithmetic: each step, and its points."""
        rows = [(self.basis, points_text(self.points_for(self.earned)))]
        rows += [(why, f"-{points_text(self.points_for(share))}") for why, share in self.deductions]
        is_clamped = sum(it.share for it in self.deductions) > self.earned
        total = f"mark out of {points_text(self.full_marks)}{', never below 0' * is_clamped}"
        return [*rows, (total, points_text(self.points))]


def points_text(points: float) -> str:
    return f"{points:.2f}".rstrip("0").removesuffix(".")


def mark_of(
    passes: Mapping[str, bool], rules: Rules, *, warnings: int, is_late: bool, broken_rule: str
) -> Mark:
    """`passes` says, by each case's name, whether it was passed."""
    weights = {case: _exact(rules.weight_of(case)) for case in passes}
    passed, total = sum(weights[case] for case in passes if passes[case]), sum(weights.values())
    basis = f"passed {sum(passes.values())} of {counted(len(passes), 'case')}"
    if set(weights.values()) != {1}:
        basis += f", which weigh {float(passed):g} of {float(total):g}"
    earned = Fraction(passed, total)
    if broken_rule:
        return Mark(basis, earned, (Deduction(broken_rule, earned),), rules.full_marks)
    for_warnings = f"{counted(warnings, 'compiler warning')}, at {rules.warning_penalty:g}% each"
    for_lateness = f"handed in late, at {rules.late_penalty:g}%"
    deductions = (
        Deduction(for_warnings, warnings * _exact(rules.warning_penalty) / 100),
        Deduction(for_lateness, is_late * _exact(rules.late_penalty) / 100),
    )
    return Mark(basis, earned, tuple(it for it in deductions if it.share), rules.full_marks)


def _exact(number: float) -> Fraction:
    """Take 0.1 as the tenth that its writer meant, and not as the nearest binary number."""
    return Fraction(str(number))
