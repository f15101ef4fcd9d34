"""A bot for the arena: battleship arena hard "mine=python3 examples/arena-bot.py" """

import json
import random
import sys

REACH = {"allowed": 0, "corners": 1, "never": 2}


def hide_fleet(rules):
    """Puts each ship somewhere free, and starts again if one finds no room."""
    near = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if abs(y) + abs(x) <= REACH[rules["touching"]]]
    free = {(row, column) for row in range(rules["rows"]) for column in range(rules["columns"])}
    placements = []
    for ship in rules["fleet"]:
        for _ in range(1000):
            row, column = random.randrange(rules["rows"]), random.randrange(rules["columns"])
            down = random.randrange(2)
            cells = {(row + down * step, column + (1 - down) * step) for step in range(ship["length"])}
            if cells <= free:
                break
        else:
            return hide_fleet(rules)
        free -= {(r + y, c + x) for r, c in cells for y, x in near}
        start, way = {"row": row, "column": column}, "vertical" if down else "horizontal"
        placements.append({"ship": ship["name"], "from": start, "orientation": way})
    return placements


def choose_shots(enemy, count):
    """Fires beside a damaged ship if it can, and otherwise anywhere."""
    cells = {(r, c): cell for r, row in enumerate(enemy["cells"]) for c, cell in enumerate(row)}
    sunk = {(at["row"], at["column"]) for ship in enemy["ships"] for at in ship["cells"] or []}
    wounds = [at for at, cell in cells.items() if cell == "hit" and at not in sunk]
    beside = {(r + y, c + x) for r, c in wounds for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    unfired = [at for at, cell in cells.items() if cell == "unfired"]
    unfired.sort(key=lambda at: (at not in beside, random.random()))
    return [{"row": row, "column": column} for row, column in unfired[:count]]


for line in sys.stdin:
    view = json.loads(line)["view"]
    if view["phase"] == "setup":
        move = {"type": "placeFleet", "placements": hide_fleet(view["rules"])}
    elif view["phase"] == "inProgress":
        enemy = view["players"]["p2" if view["viewer"] == "p1" else "p1"]
        count = view["shotsLeft"] if view["rules"]["turn"] == "volley" else 1
        move = {"type": "fireVolley", "targets": choose_shots(enemy, count)}
    else:
        continue
    # Without the flush, the arena would wait for a line that is still in Python's buffer.
    print(json.dumps(move), flush=True)
