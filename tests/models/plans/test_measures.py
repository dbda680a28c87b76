"""Mixed units, remainders, rounding, percent and negative results, with the bundled model."""

import csv
import random
from collections import Counter
from pathlib import Path

import pytest

from slovka_core.answers.expressions import Operation
from slovka_core.parts.splitting import split_exercise
from slovka_models.plans.clock import plan_clock
from slovka_models.plans.measures import plan_measures
from tests.support.grading import graded

FORMS = Path(__file__).parents[3] / "models/corpus/forms/build"


def rows(name):
    with (FORMS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def plans(text):
    return [plan_measures(part) for part in split_exercise(text)]


def test_percent_negative_and_rounded_results_confirm_only_the_right_key():
    bank = rows("percent_and_minus.csv")
    right, wrong = (
        Counter(graded(row["text"], row[key]).verdict for row in bank)
        for key in ("key", "wrong_key")
    )
    assert right["agrees"] + right["unsolved"] == len(bank)
    # Some plans ask the ranker, and decline when its answer makes no sense.
    assert right["unsolved"] <= len(bank) * 0.02
    assert wrong["agrees"] == 0


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Z 10 m látky prodali 3 m 20 cm a potom 250 cm. Kolik látky zůstalo?", "4 m 30 cm"),
        ("Baterie je nabitá na 60 %. Ubylo 35 %. Kolik procent zbývá?", "25 %"),
        ("Mobil měl 80 % baterie. Hra spotřebovala 15 %. Kolik procent zůstalo?", "65 %"),
        ("Bedna s jablky váží 18 kg, prázdná 1 500 g. Kolik váží samotná jablka?", "16,5 kg"),
        ("Plavkyně uplavala 60 bazénů po 25 m. Kolik je to kilometrů a metrů?", "1 km 500 m"),
        ("Hora je vysoká 1 603 m. Zapiš její výšku pomocí kilometrů a metrů.", "1 km 603 m"),
        ("Ve třídě je 27 dětí. Tvoří čtveřice. Kolik čtveřic vznikne a kolik dětí zbude?", "6; 3"),
        (
            "Do krabičky se vejde 6 vajec. Kolik krabiček naplní 40 vajec a kolik vajec zbude?",
            "40 : 6 = 6 (zb. 4)",
        ),
        ("Z 23 dětí tvoříme pětičlenná družstva. Kolik jich bude a kolik dětí zbude?", "4; 3"),
        ("Do loďky se vejde 5 lidí. Kolik loděk nejméně potřebuje 32 výletníků?", "7 loděk"),
        ("Vejce se balí po deseti. Máme jich 64. Kolik chybí do poslední krabičky?", "6"),
        ("Ze 2 m stuhy stříháme kousky po 35 cm. Jak dlouhý bude zbytek?", "25 cm"),
        ("Řeky měří 246 km a 433 km. Jejich délky zaokrouhli na desítky.", "250 km, 430 km"),
        ("Cesta měří 3,47 km. Zaokrouhli její délku na desetiny.", "3,5 km"),
        ("Ota má 15 kuliček, Iva 9. Oč méně má Iva než Ota?", "6"),
        ("Výtah sjel z 5. patra o 7 pater dolů. Ve kterém patře zastavil?", "-2"),
        ("Vyděl se zbytkem a proveď zkoušku: 43 : 6", "7 (zb. 1); 7 · 6 + 1 = 43"),
        ("Ota má 9 karet, Eva 14. Kdo má víc a o kolik?", "Ota 9, Eva 14; Eva o 5 karet"),
        ("Kolo stojí 879 Kč a zvonek 115 Kč. Kolik stojí dohromady? Zaokrouhli na stovky.", "1000"),
        ("Lístek stojí 120 Kč. Stačí čtyřem kamarádům na lístky 450 Kč?", "ne"),
        ("Ota si 6 měsíců ukládal po 150 Kč. Má už na stavebnici za 899 Kč?", "ano"),
        ("Máme 1 000 Kč. Vystačí to na vstupné pro 23 žáků, když jeden platí 40 Kč?", "ano"),
        ("Bazén má objem 1 200 l. Hadicí přiteče 15 l za minutu. Naplní se za hodinu?", "ne"),
        ("Stav účtu je −820 Kč. Kolik korun musí vložit, aby měl na účtu 1 500 Kč?", "2320"),
        ("Na účtu byl dluh 2 600 Kč. Pak přišlo 7 000 Kč. Kolik korun je na účtu nyní?", "4400"),
        ("Mámě je 40 let, dětem 13 a 9. Za kolik let jim bude dohromady tolik co jí dnes?", "9"),
        (
            "Polovinu stromů v parku tvoří lípy, čtvrtinu javory a zbylých 19 stromů jsou duby."
            " Kolik stromů roste v parku?",
            "76",
        ),
        ("Koupil 4 250mililitrové džusy. Kolik litrů džusu koupil?", "1 l"),
        ("Má 7 100korunových bankovek a utratí 150 Kč. Kolik korun mu zbude?", "550"),
        ("Meloun váží 4,5 kg. Kolik je to po zaokrouhlení na celé kilogramy?", "5 kg"),
    ],
)
def test_a_right_key_agrees(text, key):
    assert graded(text, key).verdict == "agrees"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Na dvoře je 13 psů. Zaokrouhli počet jejich nohou na desítky.", "50"),
        ("Ve škole je 346 žáků. Zaokrouhli polovinu z nich na desítky.", "170"),
        ("Blance zbývá dočíst 46 stran, Haně 64 stran. Která už přečetla více?", "Blanka"),
        ("Otovi zbylo 46 Kč, Evě 64 Kč. Měli stejně. Kdo utratil více?", "Ota"),
        ("Dita tvrdí, že 0,5 je méně než 0,45, protože 5 je méně než 45. Má pravdu?", "ne"),
        ("Z nádrže ubyla čtvrtina vody a zůstalo v ní 33 litrů. Kolik litrů ubylo?", "11"),
        ("Z 24 žáků má 6 žáků doma psa. Jaká část třídy má psa?", "1/4"),
        (
            "Film začal v 17:30 a trval 105 minut. Cesta z kina zabrala Radkovi 20 minut."
            " V kolik hodin film skončil? V kolik hodin byl Radek doma?",
            "v 19:15; v 19:35",
        ),
        ("Ota má narozeniny 4. 11., Eva o 9 dní dříve. Kdy má narozeniny Eva?", "26. 10."),
        (
            "V prvním pololetí vyšlo 236 knih a za celý rok 490 knih."
            " Ve kterém pololetí vyšlo více knih a o kolik?",
            "ve druhém, o 18",
        ),
    ],
)
def test_what_is_not_understood_in_full_accuses_no_right_key(text, key):
    assert graded(text, key).verdict not in ("key_suspect", "invalid")


def test_units_are_converted_before_the_story_is_solved_and_back_after():
    [plan] = plans("Stuha měří 2 m 10 cm, ustřihli z ní 35 cm. Kolik metrů zbylo?")
    assert plan.questions == ["Stuha měří 210 cm, ustřihli z ní 35 cm. Kolik cm zbylo?"]
    assert plan.conclude([Operation("-", 210, 35)]).steps == [
        "2 m 10 cm = 210 cm",
        "210 - 35 = 175 cm",
        "175 cm = 1,75 m",
    ]


def test_a_story_that_does_not_divide_keeps_the_solvers_answer():
    text = "Do autobusu se vejde 52 lidí. Zapsáno je 37. Kolik zájemců se ještě musí přihlásit?"
    assert graded(text, "15").verdict == "agrees"


@pytest.mark.parametrize(
    "text",
    [
        "Jana měla 20 Kč a utratila 7 Kč. Kolik korun jí zbylo?",
        "Máme 9 sáčků po 4 bonbonech. Kolik je to celkem bonbonů?",
        "Denně cvičím 30 minut. Kolik minut odcvičím za 5 dní?",
        "Ráno bylo 7 stupňů. Oteplilo se o 9 stupňů. Kolik stupňů bylo potom?",
        "Účet byl 465 Kč a táta ho zaokrouhlil na 500 Kč. Jaké dal spropitné?",
    ],
)
def test_a_plain_story_gets_no_plan(text):
    assert plans(text) == [None]


@pytest.mark.parametrize("seed", range(50))
def test_full_groups_and_the_rest_make_up_the_whole(seed):
    chance = random.Random(seed)
    size = chance.randrange(3, 30)
    groups, rest = chance.randrange(2, 30), chance.randrange(1, size)
    story = f"Balíme {size * groups + rest} sušenek, do jedné krabice se vejde {size} sušenek."

    full, over = plans(f"{story} Kolik krabic naplníme a kolik sušenek zbude?")
    [needed] = plans(f"{story} Kolik krabic nejméně potřebujeme?")

    values = [plan.conclude([]).answer.value for plan in (full, over, needed)]
    assert values == [groups, rest, groups + 1]


def test_no_shuffled_exercise_makes_a_planner_raise():
    chance = random.Random(0)
    texts = [
        row["text"] for name in ("measures.csv", "percent_and_minus.csv") for row in rows(name)
    ]
    for _ in range(1500):
        words = chance.choice(texts).split()
        for _ in range(chance.randrange(1, 4)):
            others = chance.choice(
                [["0", "100", "0,5", "-3", "24:00"], chance.choice(texts).split()]
            )
            at = chance.randrange(len(words))
            words[at : at + chance.randrange(2)] = [chance.choice(others)]
        for part in split_exercise(" ".join(words)):
            for plan in filter(None, (plan_clock(part), plan_measures(part))):
                plan.conclude([Operation("-", 7, 2)] * len(plan.questions))
