"""Notepad's toolbar test in Python:  splex reach notepad.uvl -- python3 notepad.py"""

import os


def enabled(name):
    with open(os.environ.get("SPLEX_TRACE", os.devnull), "a", encoding="utf-8") as trace:
        print(name, file=trace)
    with open(os.environ.get("SPLEX_CONFIG", os.devnull), encoding="utf-8") as config:
        return f"1 {name}\n" in config


if enabled("TOOLBAR"):
    print("[new] [open] [save]")
    if enabled("WORDCOUNT"):
        print("[count words]")
if enabled("MENUBAR"):
    print("Notepad menu")
