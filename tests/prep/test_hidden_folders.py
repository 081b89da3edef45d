from tracker.prep import folder
from tracker.prep.loading import read


def test_what_is_hidden_in_a_folder_of_notes_is_neither_read_nor_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_MOST_ENTRIES", 5)
    (tmp_path / "vault" / ".git").mkdir(parents=True)
    for number in range(9):
        (tmp_path / "vault" / ".git" / f"{number}.md").write_text("Imp: AC 2, HD 1, ML 8", encoding="utf-8")
    (tmp_path / "vault" / "orc.md").write_text("Orc: AC 6, HD 1, ML 8", encoding="utf-8")
    assert [each.entrant.name for each in read(tmp_path / "vault").creatures] == ["Orc"]
