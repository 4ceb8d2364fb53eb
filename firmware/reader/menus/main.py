"""The menu's tree. Its larger pages load when they are opened, to leave the camera its memory."""

from reader.menus.page import Menu
from reader.play import games
from reader.storage import catalogue
from reader.storage.layout import HOUSE, TABLES
from reader.storage.settings_file import CHOICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from reader.app import App
    from reader.menus.page import Item, Page

_IN_USE = "`"  # drawn as a tick
_SETTINGS = (
    ("Contrast", "contrast", ""),
    ("Rotate", "rotated", ""),
    ("Column offset", "column_offset", ""),
    ("Camera", "camera", ""),
    ("Idle time", "idle_minutes", " min"),
)


def main_menu(app: "App") -> Menu:
    checks = [
        _page(app, "Self-test", "selftest", "SelfTest"),
        _page(app, "Camera set-up", "setup", "CameraSetup"),
    ]
    return Menu(
        app,
        "Menu",
        lambda: [
            _submenu(app, "Table", lambda: _table_groups(app), app.settings["table"]),
            _submenu(app, "Game", lambda: _games(app), _capitalised(app.session.game)),
            _submenu(app, "History", lambda: _history(app)),
            _page(app, "Fairness", "fairness", "Fairness"),
            _submenu(app, "Settings", lambda: [_setting(app, *setting) for setting in _SETTINGS]),
            _submenu(app, "Checks", lambda: checks),
        ],
    )


def _submenu(app: "App", title: str, items: "Callable[[], list[Item]]", value: str = "") -> "Item":
    return title, value[:12], lambda: Menu(app, title, items)


def _page(app: "App", label: str, module: str, name: str) -> "Item":
    def open_page() -> "Page":
        return getattr(__import__("reader.menus." + module, None, None, [name]), name)(app)

    return label, "", open_page


def _action(app: "App", label: str, act: "Callable[[], None]", in_use: bool = False) -> "Item":
    def act_and_play() -> None:
        act()
        app.close_pages()

    return label, _IN_USE if in_use else "", act_and_play


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


def _table(app: "App", name: str, label: str = "") -> "Item":
    return _action(app, label or name, lambda: app.choose_table(name), name == app.settings["table"])


def _table_groups(app: "App") -> "list[Item]":
    def group(title: str, names: "list[str]") -> "Item":
        mark = _IN_USE if app.settings["table"] in names else ""
        return _submenu(app, title, lambda: [_table(app, name) for name in names], mark) if names else None

    shipped = catalogue.names(TABLES)
    single = sorted((name for name in shipped if name[0] == "d" and name[1:2].isdigit()), key=_by_length)
    pairs = [name for name in shipped if name not in single and name != "sicherman"]
    pairs.sort(key=lambda name: (not name.startswith(CHOICES["table"][0]), name))
    return [
        group("Pair", pairs),
        _table(app, "sicherman", "Sicherman pair"),
        group("One die", single),
        group("House", catalogue.names(HOUSE)),
    ]


def _by_length(name: str) -> "tuple[int, str]":
    return len(name), name


def _games(app: "App") -> "list[Item]":
    session = app.session

    def offer(game: str) -> "Item":
        def choose() -> None:
            if game != app.settings["game"]:
                app.settings["game"] = game
                session.new_game(game)

        suits = session.table and games.suits(game, session.table)
        return _action(app, _capitalised(game), choose, game == session.game) if suits else None

    streak = (
        _action(app, "Clear the streak", session.clear_streak) if session.game == games.MONOPOLY else None
    )
    return [offer(game) for game in games.GAMES] + [streak]


def _history(app: "App") -> "list[Item]":
    def confirm() -> Menu:
        # On a key of its own, so that a double press of 3 erases nothing.
        erase = _action(app, "Yes, erase them", app.session.clear_history)
        items = [_action(app, "No, keep them", lambda: None), None, None, None, None, erase]
        count = app.history.count
        return Menu(app, "Erase %d roll%s?" % (count, "" if count == 1 else "s"), lambda: items)

    return [
        _page(app, "Recent rolls", "recent", "RecentRolls"),
        _action(app, "New game", lambda: app.session.new_game(app.settings["game"])),
        ("Clear history", "", confirm),
    ]


def _setting(app: "App", label: str, name: str, unit: str) -> "Item":
    value, choices = app.settings[name], CHOICES[name]

    def advance() -> None:
        app.settings[name] = choices[(choices.index(value) + 1) % len(choices)]

    return label, ("on" if value else "off") if isinstance(value, bool) else "%d%s" % (value, unit), advance
