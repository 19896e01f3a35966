"""What the random user presses and types, and how often it takes each action."""

TRANSPORT = "Right Right Right Left Space Home End End S S Up Down"
COMMANDS = (
    "Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+1 Ctrl+2 Ctrl+3 T T Shift+T K F G R Del Esc Ctrl+A [ ] "
    "Return Shift+Return Shift+Left Shift+Up Ctrl+Right 1 2 3 4 PgDown PgUp Tab W "
    "Ctrl+4 Ctrl+5 Ctrl+6"
)
TOOLS = "P P P V B E H L Q N N"
TYPED = [
    *("0", "1", "2", "-1", "0.5", "15", "90%", "1e-9", "1e9", "1e-30", "1e30", "1e12", "1e400"),
    *("1, -1, 0.5", "1e30, 1e30", "1/3", "", "<b>x", "1e100"),
]
SCALES = (1e-9, 1e-3, 1, 1, 1e6, 1e12)
OWN_ENDINGS = [
    *("", "", "", "1 / 0", "def fit(X, y): yield X[0] * 1e300, 1e300", "def fit(X, y): yield 1"),
    *("def fit(X, y): return X[0], 0", "def fit(X, y): print('<b>'); yield 0 * X[0], 0"),
]
# Each action's share of the whole
WEIGHTS = {
    **{"press": 14, "move": 14, "release": 8, "tool": 6, "transport": 14, "command": 12},
    **{"button": 6, "pick": 5, "slide": 4, "type": 3, "tab": 3, "poke": 3, "cell": 1, "menu": 4},
    **{"zoom": 2, "resize": 0.7, "split": 0.5, "example": 1, "extreme": 2, "end": 5, "tick": 8},
    **{"link": 3, "hover": 3, "row": 1, "point_menu": 3, "go_to": 1, "terms": 1, "classes": 0.7},
    **{"experiment": 1.5, "practise": 1, "answer": 5, "lesson": 0.4, "turn": 2, "stage": 1},
    **{"restyle": 0.4, "own": 0.5},
}
