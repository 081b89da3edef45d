import pytest

from tracker.prep.loading import read
from tracker.refusal import Refusal

NOTES = {
    "Beasts/Mud Eft.md": "Small and damp.\n\n**AC** 7, **HD** 1",
    "Olm.md": "---\ntags: [monster]\n---\n```statblock\nname: Pale Olm\nhp: 9\n"
              "traits:\n  - name: Blind\n    desc: No eyes.\n```\nIt hums.",
    "Diary.md": "We met at the inn.",
    "Shade.md": "# Shade\nAC 2, #AT 1, D 1-4, ML 12",
    ".trash/Old.md": "Old: AC 7, HD 1",
    "map.png": "",
}  # fmt: skip


def test_a_folder_of_notes(tmp_path):
    for name, text in NOTES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    reading = read(tmp_path)
    eft, olm = (each.entrant for each in reading.creatures)
    assert (eft.name, olm.name, olm.special) == ("Mud Eft", "Pale Olm", "Blind")
    assert olm.note == "Pale Olm\nhp: 9\nBlind. No eyes.\n\nIt hums."
    assert list(map(str, reading.skipped)) == ["Shade.md, line 1 (Shade): It has no hit dice or HP."]


def test_a_folder_with_nobody_in_it(tmp_path):
    (tmp_path / "Diary.md").write_text("We met at the inn.")
    with pytest.raises(Refusal, match="No file in"):
        read(tmp_path)
