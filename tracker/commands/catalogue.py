"""Every command, once. Parsing, help, completion and the manual's table are all made from this list."""

from collections.abc import Callable

from msgspec import Struct

from tracker.combat import orders
from tracker.commands import adding, blows, loading, overruling, turns
from tracker.commands.intents import Context, Intent, Redo, Undo
from tracker.commands.targets import one, several
from tracker.commands.turns import some_or_none
from tracker.commands.words import Words


class Command(Struct, frozen=True):
    usage: str  # Completion reads its capitalised words.
    example: str
    summary: str
    parse: Callable[[Words, Context], Intent]

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def slots(self) -> list[str]:
        return [word.strip("[]") for word in self.usage.split()[1:]]


def _alone(intent: Intent) -> Callable[[Words, Context], Intent]:
    return lambda words, context: intent


def _setting(field: str, value: bool) -> Callable[[Words, Context], Intent]:
    return lambda words, context: orders.Set(several(words, context), field, value)


# fmt: off
TOPICS: dict[str, tuple[Command, ...]] = {
    "Setting up": (
        Command("pc NAME [HP] [INIT] [con N] [fighter] [level N] [ac N] [save N]", "pc Brenna con 12 fighter",
                "Add a player character", adding.pc),
        Command("npc MONSTER [xN] [HP] [INIT] [hd N] [ac N] [morale N] [attack DICE] [ally] [hidden]",
                "npc Goblin x6 hp 5", "Add NPCs; without HP, from the bestiary", adding.npc),
        Command("event NAME [INIT]", 'event "Roof falls" 10', "Add a turn without HP", adding.event),
        Command("load FILE [pcs]", "load ambush.toml",
                "Add an encounter, a spreadsheet, stat blocks or another save's party", loading.load),
        Command("again [FIGHT]", "again 1", "Add the present foes, or a past fight's, fresh", loading.again),
        Command("write [rules] FILE [FIGHT]", "write ford", "Write the foes, or the rules, to a file", loading.write),
        Command("bestiary FILE", "bestiary monsters.csv", "Put a file's monsters in your bestiary", loading.bestiary),
        Command("option OPTION VALUE", "option order side", "Change a setting of this save", overruling.option),
    ),
    "Turns": (
        Command("start [TITLE]", "start", "Start the fight", turns.start),
        Command("next", "next", "Pass the turn", _alone(orders.Next())),
        Command("end", "end", "End the fight", _alone(orders.End())),
        Command("surprise WHO", "surprise foes", "They lose their first turn",
                lambda words, context: orders.Surprise(several(words, context))),
        Command("hold [WHO]", "hold", "Hold this turn, to act later",
                lambda words, context: orders.Hold(some_or_none(words, context))),
        Command("act [WHO]", "act odo", "Take a held turn now",
                lambda words, context: orders.Act(some_or_none(words, context))),
        Command("move WHO before|after WHO", "move ogre before odo", "Reorder a tie, or the seats", turns.move),
        Command("join WHO WHO", "join ogre gob1", "Share the other's turn", turns.join),
        Command("leave WHO", "leave gob2", "Leave a group",
                lambda words, context: orders.Regroup(several(words, context))),
    ),
    "Blows": (
        Command("hit WHO AMOUNT [half WHO] [by WHO]", "hit gob* 6d6 half gob2", "Deal damage", blows.hit),
        Command("heal WHO AMOUNT", "heal odo d6+1", "Give back HP", blows.heal),
        Command("temp WHO AMOUNT", "temp odo 4", "Set temporary HP, which go first", blows.temp),
        Command("cond WHO CONDITION [TURNS]", "cond wick poisoned 2", "Give a condition; -NAME removes it", blows.cond),
        Command("roll [DICE] [WHO] [check|attack|save|mental]", "roll odo attack",
                "Roll dice; for someone, with their wounds counted", blows.roll),
        Command("attack [WHO] WHO", "attack gob* odo", "Roll NPCs' attacks on a target", blows.attack),
        Command("apply", "apply", "Deal the damage of those attacks", _alone(orders.ApplyAttacks())),
        Command("morale [WHO]", "morale", "Roll 2d6 against their morale",
                lambda words, context: orders.CheckMorale(some_or_none(words, context))),
        Command("flee [WHO]", "flee gob*", "They run; with no name, all foes do",
                lambda words, context: orders.Withdraw(some_or_none(words, context), "fled")),
        Command("surrender [WHO]", "surrender ogre", "They give up; with no name, all foes do",
                lambda words, context: orders.Withdraw(some_or_none(words, context), "surrendered")),
    ),
    "Wounds": (
        Command("answer ANSWER", "answer roll", "Answer the open question, or roll, skip or later", blows.answer),
        Command("do WHO ACTION", "do odo help", "Take an action that a wound offers", blows.do),
        Command("cure WHO CARRIED", "cure odo flesh", "Heal a wound by magic", blows.cure),
        Command("rest [DAYS]", "rest 7", "An evening's rest", turns.rest),
        Command("session", "session", "Begin a new game session", _alone(orders.NewSession())),
        Command("away WHO", "away wick", "Their player is absent: time stops for them",
                lambda words, context: orders.Withdraw(several(words, context), "away")),
        Command("back WHO", "back wick", "Return from being away, fled or surrendered",
                lambda words, context: orders.Return(several(words, context, absent_too=True))),
    ),
    "Overruling": (
        Command("set WHO FIELD VALUE", "set odo hp 4", "Set any value by hand", overruling.set_field),
        Command("wound WHO WOUND [left|right] [AMOUNT]", "wound odo eye left", "Give a wound; -ID removes it",
                blows.wound),
        Command("kill WHO", "kill ogre", "Kill outright", overruling.kill),
        Command("revive WHO [HP]", "revive hob", "Bring back up, with 1 HP or more", overruling.revive),
        Command("remove WHO", "remove gob1-2", "Take off the roster",
                lambda words, context: orders.Remove(several(words, context, absent_too=True))),
        Command("rename WHO NAME", "rename gob3 Snag", "Rename", overruling.rename),
        Command("side WHO [party|foes]", "side ogre", "Change sides", overruling.side),
        Command("promote WHO", "promote ogre", "Make an NPC a PC",
                lambda words, context: orders.Promote(one(words, context))),
        Command("hide WHO", "hide ogre", "Keep off the players' screen", _setting("hidden", True)),
        Command("reveal WHO", "reveal ogre", "Show to the players", _setting("hidden", False)),
        Command("keep WHO [no]", "keep ogre", "Keep a foe when the fight ends", overruling.keep),
        Command("free TABLE [ENTRY]", "free risky 6", "Free a used table entry", overruling.free),
        Command("note [WHO:] TEXT", "note ogre: has the key", "Write in the log, or on someone", overruling.note),
    ),
    "Mistakes": (
        Command("undo", "undo", "Take back the last input", _alone(Undo())),
        Command("redo", "redo", "Put it back", _alone(Redo())),
        Command("strike [WHO]", "strike 1", "Strike a past hit, by its number or target; later turns stand",
                turns.strike),
        Command("rewind STEP", "rewind 2", "Go back to a step of the history, as one undoable step", turns.rewind),
    ),
}
# fmt: on

COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
