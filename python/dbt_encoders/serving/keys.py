"""Packed keys, as macros/keys/packing.sql writes them."""

NULL = "~n|"
# Stands for a value that is known to match no stored level. No text packs to it.
UNSEEN = "~u|"


def pack(text: str) -> str:
    return text.replace("~", "~t").replace("|", "~p") + "|"


def unpack(piece: str) -> str:
    """The text of one column of a key, without its closing bar."""
    return piece.replace("~p", "|").replace("~t", "~")
