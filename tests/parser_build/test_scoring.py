from pathlib import Path

import pytest
from parser_build.heldout import load_heldout, read_labelled
from parser_build.scoring import heldout_scores, treebank_scores
from parser_build.training import TREEBANKS, read_treebanks
from parser_build.trees import Token, to_conllu
from parser_build.udpipe import UdpipeModel

BUNDLED = Path(__file__).resolve().parents[2] / "models/slovka_models/data/cs.udpipe"
TREE = [Token("Eva", "Eva", "PROPN", "Case=Nom", 2, "nsubj"), Token("spí", "spát", "VERB", "_")]


def test_labels_name_subjects_heads_and_lemmas() -> None:
    labels = read_labelled("*Eva má=mít 5>Kč Kč a dvě>Kč=dva Kč")
    assert labels.forms == ["Eva", "má", "5", "Kč", "a", "dvě", "Kč"]
    assert labels.subjects == {1}
    assert labels.numeral_heads == {3: 4, 6: 7}
    assert labels.lemmas == {2: "mít", 6: "dva"}


def test_a_wrong_relation_costs_las_but_not_uas() -> None:
    parsed = [Token("Eva", "Eva", "PROPN", "_", 2, "obj"), TREE[1]]
    assert treebank_scores([TREE], [parsed]) == {"UPOS": 100, "lemma": 100, "UAS": 100, "LAS": 50}


def test_training_never_reads_fictree(tmp_path: Path) -> None:
    for name in (*TREEBANKS, "fictree-dev", "fictree-test"):
        tree = TREE[:1] if "fictree" in name else TREE
        (tmp_path / f"{name}.conllu").write_text(to_conllu([tree]), encoding="utf-8")
    assert read_treebanks(tmp_path) == [TREE] * len(TREEBANKS)


def test_missing_treebanks_are_named(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match=r"lacks cac-dev\.conllu"):
        read_treebanks(tmp_path)


def test_the_bundled_model_finds_subjects_numeral_heads_and_lemmas() -> None:
    model, gold = UdpipeModel(BUNDLED), load_heldout()
    scores = heldout_scores(gold, [model.analyse(sentence.forms) for sentence in gold])
    assert all(right >= 0.8 * total for right, total in scores.values()), scores
