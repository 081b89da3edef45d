def test_a_list_of_hp_does_not_overrule_a_count_that_is_dice(new_game, tmp_path):
    path = tmp_path / "orcs.txt"
    path.write_text("1d4 Orcs: AC 6, HD 1, hp 2, 3, 5, 7, ML 8", encoding="utf-8")
    assert [who["hp"] for who in new_game(f'load "{path}"', faces=[2]).json["combatants"]] == [2, 3]


def test_a_pc_whose_sheet_has_them_hurt_joins_hurt(new_game, tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("Name,Current HP,Max HP\nAnn,3,8\nBo,-2,5\nCy,lots,5\n", encoding="utf-8")
    game = new_game()
    assert "row 4" in game.refuses(f'load "{path}" pcs')
    path.write_text(path.read_text(encoding="utf-8").replace("lots", ""), encoding="utf-8")
    game.play(f'load "{path}" pcs')
    assert [(who["hp"], who["max_hp"]) for who in game.json["combatants"]] == [(3, 8), (0, 5), (5, 5)]
