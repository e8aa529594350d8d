"""Finding each submission's row in a roster. Where there is any doubt, there is no match."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from mazekit.judge.lms.download import Student
from mazekit.judge.lms.file_names import Platform
from mazekit.judge.lms.roster import Enrolment


class Matching(NamedTuple):
    """`matched` and `unmatched` are by the submissions' names. The second says why not."""

    matched: dict[str, Enrolment]
    unmatched: dict[str, str]
    missing: list[Enrolment]  # those with no submission that could be theirs


def match(
    students: Sequence[Student], enrolments: Sequence[Enrolment], platform: Platform | None
) -> Matching:
    """`platform` is the download's, or None for submissions that were given one by one."""
    if platform in (Platform.CANVAS, Platform.MOODLE):
        find = _by_id(enrolments)
    else:
        find = _by_name(enrolments, students, are_files=platform is None)
    candidates = [find(student) for student in students]
    claims = Counter(enrolment for found in candidates for enrolment in found)
    matching = Matching({}, {}, [enrolment for enrolment in enrolments if not claims[enrolment]])
    for (name, submission, has_doubtful_id), found in zip(students, candidates, strict=True):
        if not found:
            matching.unmatched[submission.name] = "is not on the roster"
        elif len(found) > 1:
            matching.unmatched[submission.name] = f"could be {' or '.join(map(str, found))}"
        elif claims[found[0]] > 1:
            matching.unmatched[submission.name] = f"is one of several that could be {found[0]}"
        elif has_doubtful_id and not _is_same_name(name, found[0].name):
            matching.unmatched[submission.name] = f"has the number of {found[0]}, but not the name"
        else:
            matching.matched[submission.name] = found[0]
    return matching


def _by_id(enrolments: Sequence[Enrolment]) -> Callable[[Student], list[Enrolment]]:
    index: dict[str | None, list[Enrolment]] = defaultdict(list)
    for enrolment in enrolments:
        index[enrolment.student_id].append(enrolment)
    return lambda student: index[student.submission.student_id]


def _by_name(
    enrolments: Sequence[Enrolment], students: Sequence[Student], *, are_files: bool
) -> Callable[[Student], list[Enrolment]]:
    """Match a name, with or without a login before it. A file may be named for a login alone."""
    index: dict[tuple[str, ...], set[Enrolment]] = defaultdict(set)
    by_login: dict[str, set[Enrolment]] = defaultdict(set)
    for enrolment in enrolments:
        for login in ("", *enrolment.logins):
            index[_words(f"{login} {enrolment.name}" if enrolment.name else "")].add(enrolment)
            by_login[login.casefold()].add(enrolment)
    index.pop((), None)
    by_login.pop("", None)
    # With no names to compare, a first word is taken for a login only if most of the class's are.
    first_words = {it.name: it.name.partition(" ")[0].casefold() for it in students}
    lead_with_logins = 2 * sum(word in by_login for word in first_words.values()) > len(first_words)

    def find(student: Student) -> list[Enrolment]:
        name = student.name
        if are_files:
            name = name.casefold()
            forms = {name, Path(name).stem, *Path(name).parts[:1]}
            found = {it for form in forms for it in (*index[_words(form)], *by_login[form])}
        else:
            by_first_word = by_login[first_words[name]] if lead_with_logins else ()
            found = index[_words(name)] | {it for it in by_first_word if not it.name}
        return sorted(found)

    return find


def _words(name: str) -> tuple[str, ...]:
    """Ignore order, case, accents and punctuation, all of which a platform may change."""
    letters = (it for it in unicodedata.normalize("NFKD", name) if not unicodedata.combining(it))
    plain = re.sub(r"['\u2019.\"]", "", "".join(letters).casefold())
    return tuple(sorted(re.findall(r"[^\W_]+", plain)))


def _is_same_name(name: str, in_roster: str) -> bool:
    """Compare the letters. A spreadsheet writes `?` for each that its encoding lacks."""
    letters, kept = (Counter("".join(_words(it))) for it in (name, in_roster))
    lost = "".join((letters - kept).elements())
    return kept <= letters and len(lost) <= in_roster.count("?")
