"""A question about something that the story never counts."""

import pytest

from slovka_core.grading.packing import pack_solved, unpack_solved
from slovka_core.messages import Language
from tests.support.grading import graded, solved

UNTOLD = [
    ("Na talíři je 5 koblih a 4 buchty. Kolik je na talíři banánů?", "banánů"),
    ("Na dvoře je 8 slepic a 3 kachny. Kolik koz je na dvoře?", "koz"),
    ("V penálu mám 7 pastelek a 2 gumy. Kolik mám v penálu pravítek?", "pravítek"),
    ("Na parkovišti stojí 12 aut a 4 motorky. Kolik stromů tam roste?", "stromů"),
    ("Babička upekla 20 koláčů. Vnoučata 6 snědla. Kolik rohlíků zbylo?", "rohlíků"),
    ("V autobuse jede 14 žen a 9 mužů. Kolik psů jede v autobuse?", "psů"),
    ("V sadu roste 15 jabloní a 6 hrušní. Kolik je v sadu laviček?", "laviček"),
    ("Ema koupila 4 sešity a 3 tužky. Kolik lízátek koupila?", "lízátek"),
    ("Ve váze je 5 růží a 4 tulipány. Kolik narcisů je ve váze?", "narcisů"),
    ("V rybníku plave 9 kaprů a 5 štik. Kolik labutí plave v rybníku?", "labutí"),
    ("Tomáš má 9 známek a 6 pohlednic. Kolik knih má Tomáš?", "knih"),
    ("Na hřišti je 7 kluků a 8 holek. Kolik míčů je na hřišti?", "míčů"),
    ("V knihovně je 30 knih a 12 časopisů. Kolik židlí je v knihovně?", "židlí"),
    ("Filip má 4 krabice po 6 autíčkách. Kolik má panenek?", "panenek"),
    ("Mám 12 červených a 8 modrých kostek. Kolik mám zelených kostek?", "zelených"),
    ("Na lodi je 26 ovcí a 10 koz. Kolik let je kapitánovi?", "let"),
    ("Sešit stojí 15 Kč a tužka 8 Kč. Kolik stojí pravítko?", "pravítko"),
    ("Petr nasbíral 12 hub. Ondra nasbíral 7 hub. Kolik hub nasbíral Martin?", "Martin"),
    ("Klára má 20 Kč a Tereza má 35 Kč. Kolik korun má Veronika?", "Veronika"),
    ("Adam má 9 kuliček. Dostal ještě 4. Kolik kuliček má Šimon?", "Šimon"),
    ("Eva přečetla 12 stran, Jitka o 5 stran více. Kolik stran přečetl Radek?", "Radek"),
    ("Babička upekla 12 koláčů. Maminka upekla 8 koláčů. Kolik koláčů upekla teta?", "teta"),
]


@pytest.mark.parametrize(("text", "word"), UNTOLD)
def test_the_row_is_unsolved_and_its_detail_names_the_word(text, word):
    outcome = graded(text, "13")
    assert (outcome.verdict, outcome.category, outcome.answer) == ("unsolved", "unanswerable", None)
    assert all(word in outcome.cause.say(language) for language in Language)


@pytest.mark.parametrize(
    "text",
    [
        "Na dvoře je 8 slepic a 3 kozy. Kolik zvířat je na dvoře?",
        "Na dvoře je 8 slepic a 3 kozy. Kolik mají nohou?",
        "V míse je 6 jablek a 7 hrušek. Kolik kusů ovoce je v míse?",
        "Ve třídě je 11 chlapců a 14 dívek. Kolik kluků je ve třídě?",
        "Ve třídě je 25 dětí, z toho 11 chlapců. Kolik je ve třídě dívek?",
        "Zasadili 12 stromů a pak ještě 5. Kolik stromků zasadili?",
        "Máme 24 vajec a balíme je po 6. Kolik krabiček naplníme?",
        "Sešit stojí 12 a pero 30. Kolik korun zaplatíme?",
        "Táta ugriloval 5 klobás a 8 párků. Kolik uzenin ugriloval?",
        "Pan Dvořák koupil chléb za 32 Kč. Platil 50 Kč. Kolik mu prodavačka vrátila?",
        "Jan má 8 kuliček. Vyhrál ještě 5. Kolik kuliček má Honza?",
        "Jana má 8 panenek. Její sestra má o 5 více. Kolik panenek má Lucie?",
        "Mám 8 kuliček a vyhrál jsem ještě 5. Kolik kuliček má teď Ota?",
    ],
)
def test_another_name_for_what_is_counted_is_answered(text):
    assert graded(text).verdict == "solved"


def test_only_the_part_that_cannot_be_answered_is_unsolved():
    text = "Marek má 6 jablek a 7 hrušek. Kolik má kusů ovoce? Kolik má autíček?"
    outcome = graded(text, "13; 13")
    assert [part.verdict for part in outcome.parts] == ["agrees", "unsolved"]
    assert "autíček" in outcome.detail


def test_the_word_is_kept_in_the_cache():
    text, word = UNTOLD[0]
    [part] = solved(text)
    assert unpack_solved(pack_solved([part]), [part.part])[0].untold == word
