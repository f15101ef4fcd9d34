"""Plays a whole match against a server's computer: python3 examples/bot.py [URL] [LEVEL]"""

import json
import random
import sys
import urllib.error
import urllib.request

SERVER = (sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:4173").rstrip("/")
LEVEL = sys.argv[2] if len(sys.argv) > 2 else "easy"


def call(route, token=None, body=None):
    """Opens a route: a POST if there is a body, and otherwise a GET."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{SERVER}/api/matches{route}", data)
    request.add_header("Content-Type", "application/json")
    if token:
        request.add_header("Authorization", f"Bearer {token}")
    try:
        return urllib.request.urlopen(request, timeout=30)
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["error"]["message"])
    except urllib.error.URLError as failure:
        sys.exit(f"No server answers at {SERVER}: {failure.reason}")


def hide_fleet(rules):
    """Gives each ship a row of its own."""
    rows = random.sample(range(rules["rows"]), len(rules["fleet"]))
    return [
        {
            "ship": ship["name"],
            "from": {"row": row, "column": random.randint(0, rules["columns"] - ship["length"])},
            "orientation": "horizontal",
        }
        for ship, row in zip(rules["fleet"], rows)
    ]


def choose_shot(enemy):
    """Fires beside a damaged ship if it can, and otherwise anywhere."""
    cells = {(r, c): cell for r, row in enumerate(enemy["cells"]) for c, cell in enumerate(row)}
    sunk = {(at["row"], at["column"]) for ship in enemy["ships"] for at in ship["cells"] or []}
    wounds = [at for at, cell in cells.items() if cell == "hit" and at not in sunk]
    unfired = [at for at, cell in cells.items() if cell == "unfired"]
    beside = [(r, c) for r, c in unfired if any(abs(r - y) + abs(c - x) == 1 for y, x in wounds)]
    row, column = random.choice(beside or unfired)
    return {"row": row, "column": column}


def main():
    seat = json.load(call("", body={"name": "Bot", "computer": LEVEL}))
    match, token = f"/{seat['id']}", seat["token"]

    version = 0
    for line in call(f"{match}/events", token):
        if not line.startswith(b"data:"):
            continue
        state = json.loads(line[len(b"data:") :])
        view = state["view"]
        # A state from before the bot's last move is old news.
        if state["version"] < version:
            continue
        if view["winner"]:
            shots = state["shotsBefore"] + len(state["shots"])
            print(f"{view['players'][view['winner']]['name']} wins after {shots} shots.")
            return
        if not view["players"]["p1"]["ready"]:
            move = {"type": "placeFleet", "placements": hide_fleet(view["rules"])}
        elif view["turn"] == "p1":
            move = {"type": "fire", "target": choose_shot(view["players"]["p2"])}
        else:
            continue
        version = json.load(call(f"{match}/moves", token, move))["version"]
    sys.exit("The server closed the stream before the match was over.")


if __name__ == "__main__":
    main()
