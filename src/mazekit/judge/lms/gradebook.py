"""Filling a roster in with marks."""

from collections.abc import Sequence

from mazekit.errors import MazeError
from mazekit.judge.grading import Grade, Submission
from mazekit.judge.grading.mark import points_text
from mazekit.judge.lms.download import Student
from mazekit.judge.lms.file_names import Platform
from mazekit.judge.lms.matching import match
from mazekit.judge.lms.roster import Roster
from mazekit.judge.rules import DEFAULT_POINTS
from mazekit.wording import counted

_EXCUSED = "EX"  # in Canvas
_TEST_STUDENT = "Student, Test"  # Canvas's own, for previewing a course


class Gradebook:
    """It is made before grading starts, so that a roster that will not do is refused at once.

    `points` are the assignment's full marks, and `notes` are for the instructor.
    """

    def __init__(
        self,
        roster: Roster,
        students: Sequence[Student],
        platform: Platform | None,
        assignment: str,
        points: float | None,
    ) -> None:
        if platform not in (None, roster.platform):
            raise MazeError(f"this is from {roster.platform}, and the download from {platform}")
        self.roster = roster
        self.notes: list[str] = []
        enrolments = roster.enrolments()
        if not enrolments:
            raise MazeError("it lists no students")
        self.matching = match(students, enrolments, platform)
        if not any(enrolment.name for enrolment in enrolments) and not self.matching.matched:
            raise MazeError("it has no names to match; export it with First Name and Last Name")
        column = roster.find_column(assignment)
        self.points = self._full_marks(points, None if column is None else roster.maximum(column))
        if column is None:
            column = roster.add_column(assignment, points_text(self.points))
            self.notes.append(
                f"the roster has no column for {assignment!r}, so one is added. "
                "To use another, give its name in the rules file"
            )
        self._column = column

    def _full_marks(self, points: float | None, maximum: float | None) -> float:
        if points and maximum and points != maximum:
            difference = f"the assignment is out of {maximum:g} here, and {points:g} in the rules"
            if points > maximum:  # Moodle would skip the higher marks, and Brightspace cap them
                raise MazeError(f"{difference}; change one of them")
            self.notes.append(difference)
        if not (points or maximum):
            self.notes.append(
                f"the rules and the roster give no maximum, so it is {DEFAULT_POINTS}"
            )
        return points or maximum or DEFAULT_POINTS

    def with_lateness(self, submission: Submission) -> Submission:
        """In Moodle it is the roster that says who was late."""
        enrolment = self.matching.matched.get(submission.name)
        return submission._replace(late=True) if enrolment and enrolment.late else submission

    def fill(self, grades: Sequence[Grade]) -> tuple[int, list[str]]:
        """Enter the marks, and give their number and any remarks. No other cell changes."""
        entered, replaced, remarks = 0, 0, []
        for grade in grades:
            if (enrolment := self.matching.matched.get(grade.name)) is None:
                continue
            row = self.roster.rows[enrolment.row]
            before = row[self._column].strip()
            if grade.points is None:
                remarks.append(f"No mark for {enrolment}, who could not be judged.")
            elif before.upper() == _EXCUSED:
                remarks.append(f"No mark for {enrolment}, who is excused.")
            else:
                row[self._column] = points_text(grade.points)
                entered += 1
                replaced += any(map(str.isdecimal, before))
        if replaced:
            remarks.append(f"That replaces {counted(replaced, 'mark')} already in the roster.")
        return entered, remarks

    def absences(self, grades: Sequence[Grade]) -> list[str]:
        """List who handed in nothing, and whose work matched nobody."""
        missing = [f"  {it}" for it in self.matching.missing if it.name != _TEST_STUDENT]
        marks = {
            it.name: "no mark" if it.points is None else points_text(it.points) for it in grades
        }
        unmatched = [f"  {it} {why}: {marks[it]}" for it, why in self.matching.unmatched.items()]
        lists = {"Handed in nothing:": missing, "Matched nobody, so not entered:": unmatched}
        return [line for title, lines in lists.items() if lines for line in (title, *lines)]
