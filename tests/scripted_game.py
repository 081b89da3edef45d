"""A game played through the command language, on a real save, with scripted dice."""

from random import Random

import pytest

from tracker.game import Game, create_save
from tracker.refusal import Refusal
from tracker.storage.save import Save, Unstorable
from tracker.views.json_state import state_json
from tracker.views.log.sentences import narrate_step


class ScriptedDice(Random):
    """Shows the given faces first, and then seeded ones."""

    def __init__(self, faces=()):
        super().__init__(0)
        self.faces = list(faces)

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else super().randint(low, high)
        assert low <= face <= high
        return face

    def choice(self, options):
        return options[self.randint(1, len(options)) - 1]


class ScriptedGame:
    def __init__(self, path, rules="die-properly", faces=()):
        create_save(path, str(rules))
        self.path = path
        self.dice = ScriptedDice(faces)
        self.game = Game(Save.for_writing(path), self.dice)

    def play(self, script, faces=()):
        """Plays lines, split by newlines or semicolons, and returns what the log says of them."""
        self.dice.faces += faces
        told = []
        for line in filter(str.strip, script.replace(";", "\n").splitlines()):
            outcome = self.game.play(line)
            if outcome.step and outcome.what == "done":
                told += [sentence.text for sentence in narrate_step(self.game.timeline, outcome.step)]
        return told

    def refuses(self, line):
        """The reason. Nothing may change."""
        before = self.state, self.path.read_bytes()
        with pytest.raises(Refusal) as refusal:
            self.game.play(line)
        assert not isinstance(refusal.value, Unstorable)
        assert (self.state, self.path.read_bytes()) == before
        return str(refusal.value)

    def reopen(self):
        self.close()
        self.game = Game(Save.for_writing(self.path), self.dice)

    def close(self):
        self.game.save.close()

    @property
    def state(self):
        return self.game.state

    @property
    def json(self):
        return state_json(self.state)

    def __getitem__(self, name):
        return next(who for who in self.json["combatants"] if who["name"] == name)

    @property
    def names(self):
        return [who["name"] for who in self.json["combatants"]]

    @property
    def turn(self):
        """The round, and those who act."""
        return self.json["round"], *self.json["turn"]

    @property
    def asked(self):
        """Whom the open question concerns, and its answers with spaces between; or None."""
        question = self.json["question"]
        return question and (question["who"], " ".join(question["answers"]))

    def turns(self, count):
        """Passes the turn that often, and returns who acts after each."""
        return ["+".join(self.turn[1:]) for _ in range(count) if self.game.play("next")]

    def has(self, name, *keys):
        """Fields, counters and modifiers: one value, or a tuple for several."""
        who = self[name]
        values = tuple((who["counters"] | who["modifiers"] | who).get(key, 0) for key in keys)
        return values if len(keys) > 1 else values[0]

    def conditions(self, name):
        return {each["name"]: each["turns"] for each in self[name]["conditions"]}

    def wounds(self, name):
        """Each as id[:side][:amount]."""
        keys = ("id", "side", "amount")
        return [":".join(str(wound[key]) for key in keys if key in wound) for wound in self[name]["wounds"]]
