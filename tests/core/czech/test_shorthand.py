import pytest

from slovka_core.czech.text import clean
from slovka_core.czech.tokens import tokenize


def spelled(text):
    return " | ".join(" ".join(sentence) for sentence in tokenize(clean(text)))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Vyjel v 8.15 a přijel v 8.50. Kolik?", "Vyjel v 8:15 a přijel v 8:50 . | Kolik ?"),
        ("Začátek: 18.00, konec 19.20", "Začátek : 18:00 , konec 19:20"),
        ("8.45 + ___ min = 9.30", "8:45 + ___ min = 9:30"),
        ("Přišel v 7,30 hod", "Přišel v 7:30 hod"),
        ("Ušli 8.15 km a 4.30 km", "Ušli 8,15 km a 4,30 km"),
        ("V 8.15 koupil rohlík za 3.50 Kč", "V 8:15 koupil rohlík za 3,50 Kč"),
        ("Měří od 1.20 do 1.50 m", "Měří od 1,20 do 1,50 m"),
        ("Měl čas 12.45, Jan 13.20 s", "Měl čas 12,45 , Jan 13,20 s"),
        ("Cesta trvá 1.25 hodiny", "Cesta trvá 1,25 hodiny"),
        ("8.15 + 4.30", "8,15 + 4,30"),
    ],
)
def test_a_dotted_number_is_a_time_only_where_the_text_speaks_of_the_clock(text, tokens):
    assert spelled(text) == tokens


def test_a_date_is_not_a_time():
    assert ":" not in spelled("Tábor trvá od 1.10. do 15.10. Jak dlouho to je?")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (
            "Měla 2 mil. Kč. Dala 400 tis. Kolik má?",
            "Měla 2000000 Kč . | Dala 400000 . | Kolik má ?",
        ),
        ("1,5 mil. obyvatel", "1500000 obyvatel"),
        ("1 200 tis. Kč a 3 mld. Kč", "1200000 Kč a 3000000000 Kč"),
        ("Ujel 5 mil. Kolik mil zbývá?", "Ujel 5 mil . | Kolik mil zbývá ?"),
    ],
)
def test_abbreviated_scales_are_multiplied_out(text, tokens):
    assert spelled(text) == tokens


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Má 6 500gramových balíčků", "Má 6 500 gramových balíčků"),
        ("Má 3 200korunové bankovky", "Má 3 200 korunové bankovky"),
        ("Má 6 500 gramů", "Má 6500 gramů"),
        ("Je to 2 500metrová trať", "Je to 2500 metrová trať"),
        ("Běží na 3 200metrové trati", "Běží na 3200 metrové trati"),
        ("Má pět 2 000korunových bankovek", "Má pět 2000 korunových bankovek"),
    ],
)
def test_a_count_is_not_glued_to_the_size_of_what_it_counts(text, tokens):
    assert spelled(text) == tokens


@pytest.mark.parametrize("sign", ["-", "−", "–", "minus ", "mínus ", "- "])
def test_every_minus_sign_makes_a_negative_temperature(sign):
    assert spelled(f"Ráno bylo {sign}5 °C") == "Ráno bylo -5 ° C"


def test_a_minus_between_numbers_is_a_subtraction():
    assert spelled("12 minus 5 stupňů, 8 –3") == "12 minus 5 stupňů , 8 – 3"
