"""A bot that gives a random legal answer. See ../protocol.md.

    python3 bot.py paiju play hearts --json              # runs the game itself
    python3 bot.py http://127.0.0.1:7270/#/room/ID       # takes a free seat; needs `pip install websockets`
"""
import json
import random
import subprocess
import sys
from typing import Callable, Iterable


def play(messages: Iterable[str], send: Callable[[str], object]) -> None:
    for message in map(json.loads, messages):
        if message["type"] == "question":
            send(json.dumps({"question": message["question"], "answer": random.choice(message["answers"])}))
        elif message["type"] == "over":
            print("Winners:", message["winners"])
            return
        elif message["type"] in ("refused", "halted"):
            sys.exit(str(message))


if sys.argv[1].startswith("http"):
    from websockets.sync.client import connect

    site, room = sys.argv[1].split("/#/room/")
    with connect(f"ws{site[4:]}/api/rooms/{room}/socket") as socket:
        socket.send(json.dumps({"type": "join"}))
        socket.send(json.dumps({"type": "sit", "name": "Python"}))
        play(socket, socket.send)
else:
    game = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    play(game.stdout, lambda line: print(line, file=game.stdin, flush=True))
