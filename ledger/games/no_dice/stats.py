"""The nine Stats and their groups (P1)."""

STAT_NAMES = {
    "STR": "Strength",
    "AGI": "Agility",
    "FIT": "Fitness",
    "REA": "Reason",
    "QUI": "Quickness",
    "KNO": "Knowledge",
    "WIL": "Willpower",
    "INT": "Intuition",
    "PRE": "Presence",
}
STATS = tuple(STAT_NAMES)
SPELLINGS = {word.lower(): stat for stat, name in STAT_NAMES.items() for word in (stat, name)}

# Each group in the order that damage fills it, until an Actor chooses another (D2).
GROUPS = {
    "body": ("FIT", "STR", "AGI"),
    "mind": ("REA", "KNO", "QUI"),
    "spirit": ("WIL", "PRE", "INT"),
}
