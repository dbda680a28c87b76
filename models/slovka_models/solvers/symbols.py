"""Generalises a problem's words, so that problems about different things look alike."""

from slovka_core.number_words import Kind
from slovka_models.document import Document

NUMBER = "NUM"
_PLACEHOLDERS = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "ADJ", "NUM": "ADJ"}
_NUMBER_SYMBOLS = {Kind.FACTOR: "TIMES", Kind.FRACTION: "FRACTION", Kind.TIME: "TIME"}
_KEPT = {
    form: symbol
    for symbol, forms in {
        "MORE": """více víc větší vyšší delší starší těžší dražší širší hlubší rychlejší déle dál
            výš výše později""",
        "LESS": """méně míň menší nižší kratší mladší lehčí levnější užší mělčí pomalejší níž níže
            dřív dříve""",
        "TOTAL": "celkem dohromady celkově",
        "BOTH": "oba obě obou oběma obojí",
        "EACH": "každý každá každé každou každého každému každém každým každých",
        "ONE": "jeden jedna jedno jednu jednoho jedné jednom jednomu jedním",
        "EQUAL": "stejně stejný stejná stejné stejných stejným stejnou spravedlivě rovným",
        "OTHER": "další dalších dalšího ostatní ostatních zbytek zbylé zbylých",
        "kolik": "kolik kolika",
        "kolikrát": "kolikrát",
    }.items()
    for form in forms.split()
}


def symbols(document: Document) -> list[str]:
    """One a word: NOUN, ADJ, NUM, a cue such as MORE, or the lemma. Empty inside a number."""
    sequence = [
        _KEPT.get(word.form.lower()) or _PLACEHOLDERS.get(word.upos) or word.lemma
        for word in document.words
    ]
    for quantity in document.quantities:
        if quantity.is_operand:
            rest = [""] * (quantity.end - quantity.start - 1)
            symbol = _NUMBER_SYMBOLS.get(quantity.kind, NUMBER)
            sequence[quantity.start : quantity.end] = [symbol, *rest]
    return sequence
