from slovka_models.document import pack_documents, unpack_documents
from slovka_models.parser import BUNDLED_PARSER, Parser, load_parser


def test_a_document_travels_whole_with_its_exact_numbers():
    texts = [
        "Ve 3. A snědli tři čtvrtiny z 12,5 kg jablek do 8:15. Kolik kg zbylo?",
        "Mám 999999999999999999:1 a 999 milionů tisíc korun a 999999999999999999 t 5 g. Kolik?",
        "Ota má psa.",
    ]
    documents = load_parser().parse(texts)
    unpacked = unpack_documents(pack_documents(documents))
    assert repr(unpacked) == repr(documents)
    assert [str(number.value) for number in unpacked[0].numbers] == ["3", "4", "25/2", "8", "15"]


def test_a_text_is_parsed_alike_whatever_was_parsed_before_or_beside_it():
    text = "Ota má 3 koně. Ota má 3 koně. Kolik má koní?"
    parser = Parser(BUNDLED_PARSER)
    [alone] = parser.parse([text])
    beside = parser.parse(["Kolik má koní? Eva má 2 psy.", "", text])
    assert beside[2] == alone
    assert [word.form for word in beside[0].words] == "Kolik má koní ? Eva má 2 psy .".split()
    assert [word.head for word in alone.words if word.form == "Ota"] == [1, 6]
