def test_a_list_of_hp_does_not_overrule_a_count_that_is_dice(table, tmp_path):
    path = tmp_path / "orcs.txt"
    path.write_text("1d4 Orcs: AC 6, HD 1, hp 2, 3, 5, 7, ML 8", encoding="utf-8")
    assert [who["hp"] for who in table(f'load "{path}"', faces=[2]).json["combatants"]] == [2, 3]
