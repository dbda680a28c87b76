import re
from string import Formatter

import pytest

from slovka_core.messages import Language, Message, phrases
from slovka_reports.wording import Wording
from slovka_web.rendering import say


def test_the_browsers_language_is_used_until_another_is_chosen(visitor, grade):
    grade()
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en-GB,en;q=0.9"
    visitor.go("/runs/1/review?at=1")
    assert "Keep the key" in visitor.text
    visitor.follow("Česky")
    assert (visitor.row, "Nechat klíč" in visitor.text) == ("3", True)
    assert "Vaše sbírky" in visitor.go("/").text


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("subject", ["files", "marking"])
def test_no_refusal_of_a_file_names_an_option_of_the_commands(subject, language):
    for name, entry in phrases(subject).items():
        values = {blank: 1 for _, blank, _, _ in Formatter().parse(entry[language]) if blank}
        said = say(Wording(language, "web"), Message(f"{subject}.{name}", values))
        assert not re.search("--|`slovka", said), name
