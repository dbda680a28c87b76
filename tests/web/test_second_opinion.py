import pytest

from bench.servers import wait_for
from slovka_core.settings import Settings
from slovka_db.runs.lifecycle import list_runs
from slovka_web.site import open_site
from tests.support.llm import error, solution

RIDDLE = "Zadání;Výsledek\nDěda má truhlu s mincemi. Kolik mincí je v truhle?;7\n"


@pytest.fixture
def offering(llm):
    with open_site(Settings(processes=1, **llm.settings)) as site:
        yield site


def await_end(site, visitor):
    wait_for(lambda: all(run.state != "running" for run in list_runs(site.database)))
    visitor.go(visitor.address)


def test_there_is_no_offer_without_a_server(visitor):
    visitor.drop("truhla.csv", RIDDLE)
    assert visitor.page.xpath("//form[@id='start']")
    assert not visitor.page.xpath("//input[@name='second_opinion']")


def test_the_offer_names_the_server_and_is_not_taken_by_default(offering, visit, llm):
    visitor = visit(offering)
    visitor.drop("truhla.csv", RIDDLE)
    assert llm.url in visitor.text
    visitor.press("Spustit kontrolu", max_opinions="5")
    await_end(offering, visitor)
    assert llm.connections == 0


def test_missing_opinions_can_be_fetched_and_review_says_whose_answer_it_is(offering, visit, llm):
    llm.will_send(error(401), solution("4 + 4"))
    visitor = visit(offering)
    visitor.drop("truhla.csv", RIDDLE)
    [offer] = visitor.page.xpath("//input[@name='second_opinion']/@value")
    visitor.press("Spustit kontrolu", second_opinion=offer)
    await_end(offering, visitor)
    assert "Server odmítá přístupový klíč" in visitor.text
    visitor.press("Zkusit znovu")
    await_end(offering, visitor)
    visitor.go(visitor.page.xpath("//a[contains(@href, 'differing')]/@href")[0])
    assert "Výsledek jazykového modelu8" in visitor.text
