import os

import pytest

from mazekit.files import first_conflict, replace_file, write_missing


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "maze", tmp_path / "link"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    replace_file(link, b"new")
    assert (file.read_text(), file.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o640,
        True,
    )


def test_a_failed_write_leaves_the_old_file_and_no_temporary(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "maze"
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space") as caught:
        replace_file(file, b"new")
    assert caught.value.filename == str(file)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("maze", "old")]


def test_only_missing_files_are_written(tmp_path):
    (tmp_path / "mine").write_text("keep")
    (tmp_path / "link").symlink_to(tmp_path / "nowhere")
    assert write_missing(dict.fromkeys(["mine", "link", "a/b"], b"new"), tmp_path) == ["a/b"]
    assert [(tmp_path / name).read_text() for name in ("mine", "a/b")] == ["keep", "new"]
    assert not (tmp_path / "nowhere").exists()


def test_a_conflict_is_other_content_or_a_file_in_place_of_a_folder(tmp_path):
    (tmp_path / "mine").write_text("keep")
    assert first_conflict({"mine": b"keep", "a/b": b"new"}, tmp_path) is None
    for name in ("mine", "mine/b"):
        assert first_conflict({name: b"new"}, tmp_path) == tmp_path / "mine"
