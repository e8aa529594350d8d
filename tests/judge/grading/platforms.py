"""Archives, and each platform's download and roster, for a made-up class."""

import csv
import io
import tarfile
import zipfile
from pathlib import Path

from tests.judge.grading.classroom import RIGHT, right_but

TWO_THIRDS = right_but(2, "n = 99")


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression="gz", links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def saved(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def rows_of(file):
    with open(file, encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines))


def files_of(submission):
    """Give the text of each file, by its path."""
    assert submission.fault is None
    entries = (entry for entry in submission.entries if entry.kind != "folder")
    return {entry.path.removeprefix("folder/"): entry.content.decode() for entry in entries}


# On each platform: A is right, B is late and fails one case, C's zip is cut short, D hands in
# nothing, and E is not enrolled.
_A = zipped({"hw/main.py": RIGHT, "hw/README": "", "__MACOSX/hw/._main.py": "\0"})
DOWNLOADS = {
    "canvas": {
        "astudent_11_901_hw-1.zip": _A,
        "bstudent_LATE_12_902_main-2.py": "import helper",
        "bstudent_LATE_12_903_helper-1.py": TWO_THIRDS,
        "cstudent_13_904_hw.zip": _A[:60],
        "estudent_15_905_main.py": RIGHT,
    },
    "brightspace": {
        "index.html": "<html></html>",
        "11-77 - Student A - Nov 30, 2026 120 AM/main.py": "an earlier attempt",
        "11-77 - Student A - Dec 1, 2026 1159 PM/hw.zip": _A,
        "12-77 - Student B - Dec 2, 2026 1201 AM/main.py": TWO_THIRDS,
        "13-77 - Student C - Dec 1, 2026 900 AM/hw.zip": _A[:60],
        "15-77 - Student E - Dec 1, 2026 900 AM/main.py": RIGHT,
    },
    "moodle": {
        "Student A_11_assignsubmission_file/hw.zip": _A,
        "Student B_12_assignsubmission_file_/main.py": TWO_THIRDS,
        "Student C_13_assignsubmission_file/hw.zip": _A[:60],
        "Student E_15_assignsubmission_file/main.py": RIGHT,
    },
}
ROSTERS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,HW1 (7),HW19 (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"A, Student",11,001,sa,One,9.00,,90
"B, Student",12,002,sb,One,EX,,
"C, Student",13,003,sc,One,-1.00,,0
"D, Student",14,004,sd,One,,,
"Student, Test",99,,0f3a,One,,,
""",
    "brightspace": """\
OrgDefinedId,Username,Last Name,First Name,HW19 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#001,#sa,A,Student,,#
#002,#sb,B,Student,,#
#003,#sc,C,Student,,#
#004,#sd,D,Student,,#
""",  # noqa: E501
    "moodle": """\
Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Student A,Submitted for grading,,20.00,-,- good
Participant 12,Student B,Submitted for grading - 2 mins late,,20.00,-,
Participant 13,Student C,Submitted for grading,,20.00,-,"two
lines"
Participant 14,Student D,No submission - Assignment is overdue by: 1 day,,20.00,-,
""",
}
