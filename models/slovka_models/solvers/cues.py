"""Czech words that the paper's solvers treat as one symbol, because they mean one thing."""


def _by_word(groups: dict[str, str]) -> dict[str, str]:
    return {word: symbol for symbol, words in groups.items() for word in words.split()}


# By form, because a comparative's lemma is its positive and no longer says which way it points.
CUES = _by_word(
    {
        "MORE": """více víc větší vyšší delší starší těžší dražší širší hlubší rychlejší déle výš
            výše""",
        "LESS": """méně míň menší nižší kratší mladší lehčí levnější užší mělčí pomalejší níž níže
            levněji""",
        "TOTAL": "celkem dohromady celkově celkový celková celkovou společně",
        "BOTH": "oba obě obou oběma obojí všichni všechny všech všechna všeho celý celá celé celou",
        "EACH": """každý každá každé každou každého každému každém každým každých denně týdně
            měsíčně pokaždé""",
        "ONE": "jeden jedna jedno jednu jednoho jedné jednom jednomu jedním",
        "EQUAL": """stejně stejný stejná stejné stejných stejným stejnou spravedlivě rovným
            rovnoměrně""",
        "OTHER": "další dalších dalšího",
        "REST": "ostatní ostatních zbytek zbylé zbylých zbývající",
        "BEFORE": "původně předtím začátku počátku dřív dříve",
        "NOW": "teď nyní nakonec",
        "THEN": "pak potom poté později",
        "WHICH": "což to",
        "kolik": "kolik kolika",
        "kolikrát": "kolikrát",
        "jich": "jich",
    }
)

# The symbols that change what is to be worked out, so that their absence tells as much.
DECISIVE = frozenset(
    """MORE LESS TIMES PART TOTAL BOTH EACH ONE EQUAL BEFORE NOW REST WHICH STAY LACK DIVIDE po
    kolikrát""".split()
)

# By lemma.
VERB_CLASSES = _by_word(
    {
        "STAY": "zůstat zůstávat zbýt zbývat",
        "LACK": "chybět scházet",
        "BE": "být mít",
        "DIVIDE": """rozdělit dělit rozdělovat podělit rozdat rozdávat roztřídit rozsadit rozložit
            rozlít rozřezat rozstříhat rozstřihnout rozkrájet rozvézt rozmístit""",
        "GAIN": """dostat dostávat koupit dokoupit přikoupit najít získat vyhrát přidat přibýt
            přijít přijet přiletět přilétnout přinést přivézt přistoupit nastoupit přiběhnout
            připlout připlavat narodit vyrůst vydělat ušetřit našetřit přilít dolít dosypat
            přisypat doplnit připojit dorazit vylíhnout zdražit""",
        "LOSE": """sníst vypít ztratit utratit prodat darovat věnovat rozbít prasknout odejít odjet
            odletět odlétnout odnést odvézt odebrat ubrat ubýt vystoupit utéct odběhnout odplavat
            spotřebovat použít vyhodit smazat prohrát sežrat spadnout uletět ulétnout zmizet
            uschnout zvadnout shnít vylít odlít ustřihnout odstřihnout uříznout odříznout zlevnit
            vyndat zkazit roztát""",
    }
)

# Longest first. A verb's prefix often tells whether something comes or goes.
VERB_PREFIXES = ("roz", "při", "pře", "pro", "od", "vy", "do", "na", "po", "za", "u", "s", "z", "v")
