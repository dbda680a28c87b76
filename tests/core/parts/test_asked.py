import pytest

from slovka_core.answers.kinds import Listing, Quantity, TimeOfDay
from slovka_core.grading.validation import asked_in
from slovka_core.knowledge.units import UNITS
from slovka_core.parts.asked import asked_by
from slovka_core.parts.part import Part


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Má 3 auta. Kolik mají kol?", "Quantity"),
        ("Má 3 kachny a 2 husy. Kolik má kachen? A hus?", "Quantity"),
        ("Vyděl se zbytkem: 19 : 2, 26 : 4", "Division"),
        ("Vyjel v 8:00 a jel hodinu. V kolik přijel?", "TimeOfDay"),
        ("Má 50 Kč. Stačí jí to na 4 sešity?", "Truth"),
        ("Unesou tři lidé, kteří váží 80 kg, piano?", "Truth"),
        ("Ota má 3, Eva 4. Kdo má víc?", "Name"),
        ("Napiš římsky: a) 49 b) 94", "Spelling"),
        ("Porovnej: 7 ○ 9", "Sign"),
        ("Seřaď od nejmenšího: 6, 2, 9", "Listing"),
        ("Kolik je 6 · 7? A) 36 B) 42", "Choice"),
        ("3 + __ = 8", None),
    ],
)
def test_the_text_settles_the_kind_of_answer(text, kind):
    asked = asked_in(text)[-1]
    assert (asked.kind and asked.kind.__name__) == kind


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Lať měří 2 m. Kolik je to centimetrů?", "cm"),
        ("Převeď na milimetry: 14 cm", "mm"),
        ("3 m = ___ dm", "dm"),
        ("Pole má 3 ha. Kolik je to metrů čtverečních?", "m²"),
        ("Latě měří 120 cm a 130 cm. Jak dlouhé jsou dohromady?", "cm"),
        ("Obdélník má strany 3 cm a 5 cm. Urči jeho obsah.", "cm²"),
        ("Pero stojí 12 Kč. Kolik stojí 5 per?", "Kč"),
        ("Dopis váží 8 g. Kolik váží tři?", "g"),
        ("Pero stojí 12 Kč. Kolik per koupíš za 60 Kč?", None),
        ("Lístek stojí 20 Kč. Kolik aut stojí na parkovišti?", None),
        ("Latě měří 2 m a 30 cm. Jak dlouhé jsou dohromady?", None),
        ("Plot má 20 m. Kolik sloupků bude po obvodu?", None),
        ("Kolikrát je 1 t těžší než 50 kg?", None),
        ("Rozlož na metry a centimetry: 586 cm", None),
        ("Úhel měří 30°. Kolik stupňů má dvojnásobný úhel?", None),
    ],
)
def test_a_bare_number_gets_a_unit_only_where_it_is_sure(text, unit):
    assert asked_in(text)[-1].unit == UNITS.get(unit)


def test_a_known_answer_fills_in_what_the_text_leaves_open():
    [asked] = asked_in("Doplň.")
    assert asked.given(Quantity(2, UNITS["m"])).unit == UNITS["m"]
    assert asked.given(Listing((Quantity(1), Quantity(2)))).count == 2


def test_equal_parts_each_go_on_with_their_own_earlier_question():
    def after(question):
        return asked_by(Part("Ota má psa.", "A Eva?", previous=Part("Ota má psa.", question))).kind

    assert (after("Kolik má psů?"), after("V kolik hodin vstává?")) == (Quantity, TimeOfDay)
