"""Plans for "who" and yes/no questions. Where a story solver is needed, the test plays it."""

import random

import pytest

from slovka_core.answers.expressions import Operation
from slovka_core.answers.working import Working
from slovka_core.parts.splitting import split_exercise
from slovka_models.plans.deciding import plan_decision
from slovka_models.plans.plan import Plan


def plans(text: str) -> list[Plan | None]:
    return [plan_decision(part) for part in split_exercise(text)]


def working(plan: Plan | None) -> Working:
    assert plan is not None
    assert plan.questions == []
    found = plan.conclude([])
    assert found is not None
    return found


def answers(text: str) -> str:
    return "; ".join(str(working(plan).answer) for plan in plans(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jana má 8 korálků, Eva 5. Kdo má méně a o kolik?", "Eva; 3"),
        ("Ota měl 50 Kč a utratil 20. Eva měla 40 Kč a utratila 5. Kdo utratil víc?", "Ota"),
        ("Ota má 3 sáčky po 8 kuličkách, Eva 2 sáčky po 13. Kdo má víc sáčků?", "Ota"),
        ("Ota koupil 3 sešity po 8 Kč, Eva 2 sešity po 13 Kč. Kdo má víc sešitů?", "Ota"),
        ("Pavel má 56 Kč, Pavla 65 Kč. Kdo má víc?", "Pavla"),
        ("Ve 3. A je 25 dětí a ve 3. B 28 dětí. Která třída má více žáků?", "ve 3. B"),
        ("Na louce je 9 ovcí a 6 koz. Kterých zvířat je méně?", "koz"),
        ("U školy stojí 34 aut, u obchodu 61 aut. Kde je méně aut?", "u školy"),
        ("Ráno bylo 8 °C, v poledne 17 °C. Kdy bylo tepleji?", "v poledne"),
        ("Ota má 4 góly, Radek 6 a Luboš 2. Kdo má nejvíc gólů?", "Radek"),
        ("Ota má 4 body, Radek 6 a Luboš 2. Kdo skončil na druhém místě?", "Ota"),
        ("Jakub má 9 karet, Richard 45. Kdo jich má více a kolikrát?", "Richard; 5"),
        ("Libor má 2 krabičky po 9 fixách, Hanka 18 fix. Kdo má více fix?", "stejně"),
        ("Zuzka měla 10 bonbonů a 4 snědla. Filip má 7 bonbonů. Kdo má teď víc?", "Filip"),
        ("Karel má 7 hub, Michal o 3 více a Dan o 2 méně než Karel. Kdo má nejméně?", "Dan"),
        ("Filip má 2 padesátikoruny, Adam 4 dvacetikoruny. Kdo má víc? O kolik?", "Filip; 20 Kč"),
        ("Ota skočil 3,45 m, Erik 3,6 m. Kdo skočil dál? O kolik centimetrů?", "Erik; 15 cm"),
        ("Z 25 žáků je 11 chlapců. Koho je více a o kolik?", "dívek; 3"),
        ("Jana koupila sešit za 20 Kč a pero za 30 Kč. Co bylo levnější?", "sešit"),
        ("Jana má stuhu dlouhou 40 cm a provázek dlouhý 55 cm. Co je kratší?", "stuhu"),
        ("Ota koupil 3 sešity, Jana 5 sešitů. Sešit stojí 12 Kč. Kdo platil víc?", "Jana"),
        ("Z 24 bonbonů snědl Luděk třetinu a Pavla čtvrtinu. Kdo snědl víc? O kolik?", "Luděk; 2"),
        ("Otovi je 10 let a měří 142 cm. Evě je 11 let a měří 139 cm. Kdo je vyšší?", "Otovi"),
        ("Čtverec má stranu 6 cm, obdélník strany 9 cm a 2 cm. Co má větší obvod?", "Čtverec"),
        ("Ota má 4 body, Eva 6. Více bodů má ____.", "Eva"),
        ("Máma má 13 jahod, táta 18. Kdo má víc? _____ O kolik? _____", "táta; 5"),
        ("Máma má 13 jahod, táta 18. Určete, kdo má víc a o kolik.", "táta; 5"),
        (
            "Adam hodil 19 m, Bořek 25 m a Cyril 22 m. Kdo vyhrál? O kolik porazil Adama?",
            "Bořek; 6 m",
        ),
    ],
)
def test_the_rival_is_named_as_the_story_names_it(text: str, expected: str) -> None:
    assert answers(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Babička se narodila roku 1956 a děda roku 1953. Kdo je starší?", "děda"),
        ("Max má 130 měsíců, Leo 11 let. Kdo se narodil dřív?", "Leo"),
        ("Ema uběhla 60 m za 11 s, Lea za 13 s. Kdo byl rychlejší?", "Ema"),
        ("Ema běžela 11 s, Lea 13 s. Kdo vyhrál?", "Ema"),
        ("Ema získala 11 bodů, Lea 13 bodů. Kdo vyhrál?", "Lea"),
        ("Ema ujela 36 km za 2 hodiny, Lea 45 km za 3 hodiny. Kdo jel rychleji?", "Ema"),
    ],
)
def test_years_and_race_times_turn_the_comparison_round(text: str, expected: str) -> None:
    assert answers(text) == expected


@pytest.mark.parametrize(
    ("what", "expected"), [("červených kuliček", "Boris"), ("kuliček", "Adam")]
)
def test_only_what_the_question_names_is_counted(what: str, expected: str) -> None:
    story = "Adam má 5 červených a 8 modrých kuliček. Boris má 9 červených a 2 modré."
    assert answers(f"{story} Kdo má více {what}?") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Petra má 150 Kč. Kniha stojí 129 Kč. Může si ji koupit? Kolik jí zbude?", "ano; 21 Kč"),
        ("Sešit stojí 18 Kč. Stačí Janě 100 Kč na 6 sešitů? Kolik jí chybí?", "ne; 8 Kč"),
        ("Na oslavě je 7 holek a 5 kluků. Stačí pro ně 11 čepiček?", "ne"),
        ("Máme 12 čepiček. Stačí pro 7 holek a 5 kluků?", "ano"),
        ("Výtah uveze 250 kg. Mohou jet tři lidé, kteří váží 86 kg, 92 kg a 78 kg?", "ne"),
        ("Ve vaně je 120 l vody. Vana pojme 150 l. Přeteče, když přilijeme 40 l?", "ano"),
        ("Kniha má 150 stran. Eva přečte denně 20 stran. Stihne ji za týden?", "ne"),
        ("K postupu je třeba aspoň 80 bodů. Ida získala 47 bodů a pak ještě 33. Postoupí?", "ano"),
        ("Máš 50 Kč. Rohlík stojí 4 Kč, sýr 15 Kč a džus 38 Kč. Koupíš si rohlík a džus?", "ano"),
        ("Vlak jede v 9:20. Cesta trvá 25 minut. Stihne ho Petr, když vyjde v 9:00?", "ne"),
        ("Škola začíná v 8:00. Hugo vyjde v 7:45 a jde 20 minut. Přijde pozdě?", "ano"),
        ("Máme 36 bonbonů. Rozdělíme je spravedlivě mezi 5 dětí? Kolik jich zbude?", "ne; 1"),
        ("Může se 18 dětí postavit do dvojic tak, aby nikdo nezbyl?", "ano"),
        ("Stačí 5 m krajky na olemování čtvercového ubrusu o straně 130 cm?", "ne"),
        ("Jana má 150 Kč. Jízda stojí 40 Kč. Může jet čtyřikrát?", "ne"),
        ("Skříň je vysoká 210 cm. Vejde se do pokoje vysokého 2 m 40 cm?", "ano"),
        ("Ota tvrdí, že mu 50 Kč stačí na 4 sešity po 12 Kč. Má pravdu?", "ano"),
        ("Lenka má 14 samolepek, Dita 19. Má Lenka více samolepek než Dita?", "ne"),
        ("Ota má 3 sáčky po 6 kuličkách, Ivo 2 sáčky po 9 kuličkách. Mají oba stejně?", "ano"),
    ],
)
def test_a_supply_is_held_against_a_need(text: str, expected: str) -> None:
    assert answers(text) == expected


def test_the_steps_show_both_amounts_in_one_unit() -> None:
    [plan] = plans("Z prkna dlouhého 2 m chce táta nařezat 4 poličky po 45 cm. Bude prkno stačit?")
    assert working(plan).steps == [
        "2 m = 200 cm",
        "k dispozici: 200 cm",
        "4 · 45 = 180",
        "potřeba: 180 cm",
        "200 cm > 180 cm",
        "zbývá: 20 cm",
    ]


def test_each_rival_gets_a_plain_problem_of_its_own() -> None:
    who, margin = plans(
        "Kniha má 120 stran. Adéla přečetla 74, Bruno 59. Komu zbývá více stran a o kolik?"
    )
    assert who is not None
    assert margin is not None
    assert who.questions == [
        "Kniha má 120 stran. Adéla přečetla 74. Kolik stran zbývá?",
        "Kniha má 120 stran. Bruno přečetla 59. Kolik stran zbývá?",
    ]
    solved = [Operation("-", 120, 74), Operation("-", 120, 59)]
    found = [plan.conclude(solved) for plan in (who, margin)]
    assert [str(each.answer) for each in found if each] == ["Bruno", "15"]
    assert who.conclude([-46, 61]) is None


@pytest.mark.parametrize(("fact", "expected"), [(18, "ne"), (28, "ano")])
def test_a_claimed_number_is_asked_for_and_hidden(fact: int, expected: str) -> None:
    [plan] = plans("Ota platil 50 Kč za nanuk za 32 Kč. Dostal nazpět 28 Kč. Je to správně?")
    assert plan is not None
    assert plan.questions == ["Ota platil 50 Kč za nanuk za 32 Kč. Kolik Kč dostal nazpět?"]
    found = plan.conclude([fact])
    assert found is not None
    assert str(found.answer) == expected


def test_what_is_left_is_not_given_where_something_is_missing() -> None:
    _, rest = plans("Petra má 100 Kč. Kniha stojí 129 Kč. Může si ji koupit? Kolik jí zbude?")
    assert rest is not None
    assert rest.conclude([]) is None


@pytest.mark.parametrize(
    "text",
    [
        "Jana má 8 korálků, Eva 5. O kolik více má Jana?",
        "Pivot má 204 cm, rozehrávač 180 cm. Dokážeš vypočítat rozdíl?",
        "Jedna strana měří 5 cm, druhá 7 cm. Jaká je délka delší strany?",
        "Co je víc: 5 · 6, nebo 4 · 8?",
        "Petr utratil 30 Kč, Jana 40 Kč. Komu zbylo víc?",
        "Ota má 5 aut, Ivo 7 a Dan má tolik co oba. Kdo má nejvíc?",
        "Ota má 5 aut, Ivo 7 a Dan 9. Kdo má víc než Ota?",
        "Ota udělal 5 chyb, Ivo 7. Kdo byl lepší?",
        "Lístek stojí 120 Kč. Stačí 200 Kč pro Janu a její sestru?",
        "Půlkilové balení stojí 210 Kč, čtvrtkilové 115 Kč. Které je výhodnější?",
        "Jana má 50 Kč. Míč stojí 40 Kč. Nebude jí to stačit?",
        "Ota tvrdí, že mu 50 Kč nestačí na 4 sešity po 12 Kč. Má pravdu?",
        "Pavel skočil 310 cm a 345 cm. Karel skočil 330 cm a 335 cm. Kdo skočil nejdál?",
        "V pondělí bylo -3 °C a v úterý -8 °C. Kdy byla větší zima?",
        "Kdo má víc?",
        "Jana má 8 aut, Eva 5. " * 500 + "Kdo má víc?",
    ],
)
def test_what_is_not_understood_is_declined(text: str) -> None:
    assert plans(text) == [None]


def test_generated_purchases_are_decided_by_their_arithmetic() -> None:
    rng = random.Random(11)
    for _ in range(200):
        count, price, extra = rng.randint(5, 9), rng.randint(2, 30), rng.randint(2, 40)
        cost = count * price + extra
        purse = cost + rng.randint(-3, 3)
        goods = f"{count} sešitů po {price} Kč a pero za {extra} Kč"
        verdict = "ano" if purse >= cost else "ne"
        assert answers(f"Eva má {purse} Kč. Chce {goods}. Má dost peněz?") == verdict
        assert answers(f"Stačí {purse} Kč na {goods}?") == verdict
        spender = "Ota" if purse > cost else "Eva" if purse < cost else "stejně"
        assert answers(f"Eva koupila {goods}. Ota zaplatil {purse} Kč. Kdo platil víc?") == spender


def test_shuffled_words_never_raise() -> None:
    rng = random.Random(5)
    words = """Jana Petr a , . : má měla utratil 0 1 jeden 3 12 3/4 8:15 Kč kg m hodinu týden po o
        více než každý denně třikrát polovinu stojí vejde se do z toho ostatní dvojic pětikorunu
        v roce 1990 2. B chlapců dětí nebo""".split()
    questions = """Kdo má víc a o kolik?|Co je nejlevnější?|Kde je méně?|Stačí to? Kolik zbude?|
        Je to správně?|Stihne to?|Koho je více a kolikrát?|Kdo byl rychlejší?|Mají stejně?|
        Má víc než 5 Kč?|Půjde to beze zbytku?|Kdo skončil na druhém místě?""".split("|")
    for _ in range(2000):
        story = " ".join(rng.choices(words, k=rng.randint(2, 16)))
        for plan in filter(None, plans(f"{story}. {rng.choice(questions).strip()}")):
            plan.conclude([rng.randint(0, 9) for _ in plan.questions])


@pytest.mark.parametrize("question", ["Kolik ušetřili dohromady?", "O kolik je Jana starší?"])
def test_a_new_question_is_not_taken_for_the_margin(question: str) -> None:
    assert plans(f"Jana ušetřila 80 Kč, Ota 50 Kč. Kdo ušetřil víc? {question}")[1] is None


@pytest.mark.parametrize(
    "text",
    [
        "Tachometr auta ukázal ráno 415 km a večer 702 km. Tachometr taxíku ukázal ráno 980 km"
        " a večer 995 km. Které ujelo víc?",
        "Míč stojí v obchodě 749 Kč. V e-shopu stojí 679 Kč, ale platí se ještě poštovné 89 Kč."
        " Kde vyjde míč levněji?",
        "Balení 6 džusů stojí 78 Kč, balení 8 džusů stojí 96 Kč. Které balení je výhodnější?",
    ],
)
def test_rivals_that_were_not_told_apart_are_not_compared(text):
    assert plans(text) == [None]


def test_what_already_takes_up_room_counts_against_it():
    text = "V albu je místo na 60 fotek. Už je v něm 38 fotek. Vejde se tam ještě 25 fotek?"
    assert answers(text) == "ne"
