"""SLOVKA_UDPIPE_MODEL takes a model built as the official ones are."""

import pytest
from ufal import udpipe

from slovka_core.errors import SlovkaError
from slovka_db.runs.lifecycle import get_run
from slovka_models.document import pack_documents, unpack_documents
from slovka_models.parser import Parser, parser_hash

# With XPOS, a multiword token and subtyped relations.
TREE = """\
1 Ota Ota PROPN NNMS1-----A---- Case=Nom|NameType=Giv 2 nsubj _ _
2 má mít VERB VB-S---3P-AA--- Tense=Pres 0 root _ _
3 5 5 NUM C=------------- NumForm=Digit 4 nummod:gov _ _
4 hrušek hruška NOUN NNFP2-----A---- Case=Gen|Gender=Fem,Neut 2 obj _ _
5-6 aby _ _ _ _ _ _ _ _
5 aby aby SCONJ J,------------- _ 7 mark _ _
6 by být AUX Vc------------- Mood=Cnd 7 aux _ _
7 jedl jíst VERB VpYS---XR-AA--- Tense=Past 2 advcl _ _

""".replace(" ", "\t")
TEXT = "Ota má 5 hrušek, aby jedl. Kdyby 2 snědl, kolik hrušek by mu zbylo?"


def train_parser(path, parser="iterations=1;hidden_layer=8"):
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(TREE * 20)
    sentences = udpipe.Sentences()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    tokenizer, tagger = "epochs=1;dimension=16", "iterations=1"
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), tokenizer, tagger, parser
    )
    path.write_bytes(model)
    return path


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    return train_parser(tmp_path_factory.mktemp("parser") / "other.udpipe")


def test_words_stay_aligned_with_slovka_s_tokens(other):
    [document] = Parser(other).parse([TEXT])
    assert [document.words[number.token].form for number in document.numbers] == ["5", "2"]
    assert (document.words[3].lemma, document.words[3].feature("Case")) == ("hruška", "Gen")
    assert unpack_documents(pack_documents([document])) == [document]


def test_a_run_uses_it_and_records_its_hash(other, slovka, tmp_path):
    (bank := tmp_path / "bank.txt").write_text(TEXT, encoding="utf-8")
    slovka.configure(udpipe_model=other)
    assert slovka.json("grade", bank)["verdicts"] == {"solved": 1}
    assert get_run(slovka.database, 1).parser == parser_hash(other) != parser_hash()


def test_a_model_that_cannot_parse_is_refused(tmp_path):
    with pytest.raises(SlovkaError, match="SLOVKA_UDPIPE_MODEL"):
        Parser(train_parser(tmp_path / "tagger.udpipe", parser="none"))
