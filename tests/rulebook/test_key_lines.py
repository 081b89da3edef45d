import pytest

from tracker.rulebook.parse.key_lines import key_lines

TEXT = '''\
about = """two
lines = [with] {brackets} "and" # more"""  # [comment]
[Tables."6+"]
a.b = 1.5
list = [
    { if = "x,]" },

    { then = { say = 'C:\\' } }, [1,
2],
]
[[pcs.rest]]
say = ""
[[pcs.rest]]
[pcs.rest.then]
when = 1979-05-27 07:32:00'''


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("about",), 1),
        (("tables", "6+"), 3),
        (("tables", "6+", "a", "b"), 4),
        (("tables", "6+", "list", 0, "if"), 6),
        (("tables", "6+", "list", 1, "then", "say"), 8),
        (("tables", "6+", "list", 2, 1), 9),
        (("pcs", "rest", 0, "say"), 12),
        (("pcs", "rest", 1), 13),
        (("pcs", "rest", 1, "then", "when"), 15),
    ],
)
def test_finds_the_line_of_a_key(path, line, newline):
    assert key_lines(TEXT.replace("\n", newline))[path] == line
