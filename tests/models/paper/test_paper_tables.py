import json
from xml.etree import ElementTree

import pytest
import typer
from typer.testing import CliRunner

from slovka.commands.paper import paper
from slovka_core.errors import SlovkaError
from slovka_models.solvers.classic.problem_types import family_of
from slovka_paper.experiment import paper_setting
from slovka_paper.literal_vectors import Omega

PAGE = "Úvod\n<!-- slovka paper: begin -->\nstale\n<!-- slovka paper: end -->\nZávěr\n"


def run(*arguments):
    app = typer.Typer()
    app.command()(paper)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def excerpt(corpus, folder, step):
    for side in ("train", "test"):
        lines = (corpus / side / "plain.csv").read_text("utf-8").splitlines(keepends=True)
        (folder / side).mkdir()
        (folder / side / "plain.csv").write_text("".join(lines[::step]), "utf-8")
    return folder


@pytest.fixture(scope="module")
def report(corpus, tmp_path_factory):
    folder = excerpt(corpus, tmp_path_factory.mktemp("paper"), step=12)
    (folder / "paper.md").write_text(PAGE, "utf-8")
    return folder, json.loads(run(folder, "--out", folder, "--json").stdout)


def test_every_system_is_scored_on_every_problem(report):
    for side in (experiment[name] for experiment in report[1] for name in ("train", "test")):
        assert {"PAT", "sMAX", "sSVM+PAT", "pattern,svm", "tree"} <= set(side["outcomes"])
        for system, outcomes in side["outcomes"].items():
            assert sum(outcomes.values()) == side["problems"] > 0
            assert sum(side["errors"][system].values()) == side["problems"] - outcomes.get(
                "right", 0
            )


def test_the_tables_replace_only_their_own_part_of_the_page(report):
    folder, experiments = report
    page = (folder / "paper.md").read_text("utf-8")
    assert page.startswith("Úvod\n") and page.endswith("\nZávěr\n") and "stale" not in page
    test = experiments[0]["test"]
    row = next(line for line in page.splitlines() if line.startswith("| sSVM+PAT"))
    assert "74.9" in row
    assert row.endswith(
        f"{100 * test['outcomes']['pattern,svm']['right'] / test['problems']:.1f} |"
    )


def test_the_chart_shows_the_commonest_type(report):
    folder, experiments = report
    name, problems = next(iter(experiments[0]["test"]["types"].items()))
    texts = ElementTree.parse(folder / "paper-errors.svg").getroot().itertext()
    assert f"{name} ({problems})" in texts


def test_a_page_without_a_place_for_the_tables_is_left_alone(corpus, tmp_path):
    (tmp_path / "paper.md").write_text("my notes")
    with pytest.raises(SlovkaError, match="no place for the tables"):
        run(corpus, "--out", tmp_path)
    assert (tmp_path / "paper.md").read_text() == "my notes"


def test_a_folder_that_is_no_corpus_is_refused(tmp_path):
    with pytest.raises(SlovkaError, match=r"plain\.csv is missing"):
        run(tmp_path)


def test_a_corpus_too_small_to_learn_from_is_refused(corpus, tmp_path):
    with pytest.raises(SlovkaError, match="Add problems"):
        run(excerpt(corpus, tmp_path, step=120))


def test_the_papers_setting_has_250_a_side_and_no_story_on_both(plain, unseen):
    train, test = paper_setting(plain, unseen, seed=0)
    assert (len(train), len(test)) == (250, 250)
    spare = [example for example in test if example not in unseen]
    assert len(spare) == 250 - len(unseen)
    assert {example.story for example in train}.isdisjoint(example.story for example in spare)


def test_a_literal_vector_counts_problems_and_is_zero_where_infeasible(examples_of):
    family = family_of(
        examples_of(
            [("Ota našel 8 hub a 2 šišky. Kolik?", "8 + 2")] * 4
            + [("Ota našel 8 hub po 2 kusech. Kolik?", "8 / 2")] * 3
        )
    )
    problems = examples_of([(f"Iva našla {n} hub po 3 kusech. Kolik?", "1") for n in (9, 10)])
    sums = Omega(family).by_gene([example.document for example in problems])
    verbs, prepositions = sums[:, 0].tolist(), sums[:, 2].tolist()
    assert verbs == [[4, 3], [4, 0]]
    assert prepositions == [[0, 3], [0, 0]]
