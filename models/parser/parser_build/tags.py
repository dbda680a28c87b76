"""The short tags of the data files, and the UD features that they stand for."""

from collections.abc import Collection

CASES = ("Nom", "Gen", "Dat", "Acc", "Loc", "Ins")
NUMBERS = ("Sing", "Plur")
# M is masculine animate and I inanimate: words agree in this, though the model does not predict it.
GENDERS = {"M": "Masc", "I": "Masc", "F": "Fem", "N": "Neut"}
PERSONS = ("P1", "P2", "P3")
VERB_FORMS = {
    "Past": {"Tense": "Past", "VerbForm": "Part"},
    "Pres": {"Mood": "Ind", "Tense": "Pres", "VerbForm": "Fin"},
    "Fut": {"Mood": "Ind", "Tense": "Fut", "VerbForm": "Fin"},
    "Imp": {"Mood": "Imp", "VerbForm": "Fin"},
    "Inf": {"VerbForm": "Inf"},
}
CATEGORIES = [frozenset(values) for values in (CASES, NUMBERS, GENDERS, PERSONS, VERB_FORMS)]

Tags = frozenset[str]


def fits(tags: Tags, wanted: Tags) -> bool:
    """A word fits unless it contradicts: a present verb has no gender, so it goes with any."""
    return ("Neg" in tags) == ("Neg" in wanted) and all(
        tags & wanted & category for category in CATEGORIES if tags & category and wanted & category
    )


def features(upos: str, tags: Collection[str]) -> str:
    found = {
        "Case": "".join(case for case in CASES if case in tags),
        "Number": "".join(number for number in NUMBERS if number in tags),
        "Gender": ",".join(sorted({name for tag, name in GENDERS.items() if tag in tags})),
        "Person": "".join(person[1] for person in PERSONS if person in tags),
    }
    if upos == "ADJ" or "Cmp" in tags or "Pos" in tags:
        found |= {"Degree": "Cmp" if "Cmp" in tags else "Pos", "Polarity": "Pos"}
    for form in VERB_FORMS.keys() & tags:
        found |= VERB_FORMS[form] | {"Polarity": "Neg" if "Neg" in tags else "Pos"}
    # The treebanks give the participle in -la one tag for both of its readings.
    if "Past" in tags and (found["Gender"], found["Number"]) in {("Fem", "Sing"), ("Neut", "Plur")}:
        found |= {"Gender": "Fem,Neut", "Number": "Plur,Sing"}
    return "|".join(f"{name}={value}" for name, value in sorted(found.items()) if value) or "_"
