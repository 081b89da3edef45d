"""The main states of the screen, for the snapshots and the manual's pictures."""

from pathlib import Path
from random import Random

from tests.ui.driver import Unthreaded, key_events
from tracker.demo.samples import make_sample
from tracker.game import Game, create_save
from tracker.storage.save import Save
from tracker.ui.config import Config
from tracker.ui.pages.game import GamePage
from tracker.ui.pages.saves import SavesPage
from tracker.ui.pages.watch import WatchPage

# The sample to start from, and the keys that lead to the scene.
SCENES = {
    "empty": (None, ""),
    "fight": ("die-properly", "od6"),
    "roll": ("die-properly", "o5\n"),
    "maimed": ("die-properly", "o7\n3\nr\nhand\nh-i6\no\n"),
    "pick": ("deadly-consequences", ""),
    "slip": ("die-properly", "hit o 3\n"),
    "between-fights": ("die-properly", "o4\n5\nkill wick\nend\ny\n"),
    "history": ("die-properly", "find serious\n"),
    "help": (None, "?"),
    "players": ("deadly-consequences", ""),
    "saves": (None, ""),
    "new-save": (None, "ntuesday\n"),
}


def scene(name, theme=""):
    """The app, showing a scene. Saves are made in ./saves, so that no path of this machine shows."""
    rules, keys = SCENES[name]
    path = Path("saves", "tuesday.toml")
    if name in ("saves", "new-save"):
        for sample in ("deadly-consequences", "die-properly"):
            make_sample(path.with_stem(f"sample-{sample}"), sample, protected=True)
        app = Unthreaded(SavesPage, Config(theme))
    else:
        make_sample(path, rules) if rules else create_save(path, "die-properly")
        if name == "players":
            app = Unthreaded(lambda shell: WatchPage(shell, Save.for_reading(path)), Config(theme))
        else:
            app = Unthreaded(lambda shell: GamePage(shell, Game(Save.for_writing(path), Random(1))), Config(theme))
    for key in [*key_events(keys), None]:
        while app.is_waiting:
            app.tick()
        if key:
            app.take(key)
    return app
