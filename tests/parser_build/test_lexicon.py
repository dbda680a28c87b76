import pytest
from parser_build.dictionary import entries
from parser_build.lexicon import load_lexicon
from parser_build.trees import Token

TOKENS = {word.token for word in load_lexicon()}


@pytest.mark.parametrize(
    ("form", "lemma", "feature"),
    [
        ("hrušek", "hruška", "Case=Gen"),
        ("baněk", "baňka", "Case=Gen"),
        ("košících", "košík", "Case=Loc"),
        ("kluci", "kluk", "Number=Plur"),
        ("koťat", "kotě", "Case=Gen"),
        ("Elišce", "Eliška", "Case=Dat"),
        ("Zdeňkovi", "Zdeněk", "Case=Dat"),
        ("těžší", "těžký", "Degree=Cmp"),
        ("pěti", "pět", "Case=Loc"),
        ("přišla", "přijít", "Tense=Past"),
        ("upekli", "upéct", "Number=Plur"),
        ("nevejde", "vejít", "Polarity=Neg"),
        ("urči", "určit", "Mood=Imp"),
        ("zjistěte", "zjistit", "Mood=Imp"),
        ("vraťte", "vrátit", "Mood=Imp"),
        ("vypočtěte", "vypočíst", "Mood=Imp"),
    ],
)
def test_listed_words_inflect(form: str, lemma: str, feature: str) -> None:
    assert any((t.form, t.lemma) == (form, lemma) and feature in t.feats for t in TOKENS)


def test_an_unlisted_form_is_tagged_like_one_that_inflects_alike() -> None:
    feats = "Case=Ins|Gender=Fem|Number=Sing"
    lines = entries([[Token("rybou", "ryba", "NOUN", feats)]], [], {"chybou": "chyba"})
    assert f"chybou\tchyba\tNOUN\t_\t{feats}\n" in lines


def test_a_function_word_gets_no_rival_from_the_word_list() -> None:
    treebank = [[Token("kolem", "kolem", "ADP", "_"), Token("dolem", "dolo", "NOUN", "Case=Ins")]]
    assert not any(line.startswith("kolem\t") for line in entries(treebank, [], {"kolem": "kolo"}))
