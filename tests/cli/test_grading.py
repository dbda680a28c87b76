import csv
import json

import pytest

import slovka as api
from bench.servers import free_port

APPLES = "Ota měl 9 jablek. 4 jablka snědl. Kolik jablek mu zbylo?"
PEARS = "Eva má 6 hrušek. Iva má 7 hrušek. Kolik hrušek mají dohromady?"
ROWS = [
    {"id": "ok", "text": APPLES, "answer": "Zbylo mu 5 jablek."},
    {"id": "open", "text": PEARS},
    {"id": "blank", "text": "", "answer": 1},
    {"id": "time", "text": "Kolik je hodin?", "answer": 3},
    {"id": "story", "text": "Ota má 2 psy a 3 kočky.", "answer": 5},
    {"id": "two", "text": f"{PEARS} O kolik hrušek má Iva více?", "answer": "13; 1"},
    {"id": "long", "text": "Ota má psa. " * 5000, "answer": 5},
    {"id": "ok", "text": PEARS, "answer": 13},
]


@pytest.fixture
def bank(tmp_path):
    path = tmp_path / "bank.jsonl"
    path.write_text("\n".join([*map(json.dumps, ROWS), "{oops"]), encoding="utf-8")
    return path


def test_every_row_gets_its_verdict_and_bad_rows_stop_nothing(slovka, bank, tmp_path):
    summary = slovka.json("grade", bank, "--out", tmp_path / "out.jsonl")

    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert [(row["row"], row["verdict"], row["category"]) for row in rows] == [
        (1, "agrees", None),
        (2, "solved", None),
        (3, "invalid", "empty_text"),
        (4, "unsolved", "no_numbers"),
        (5, "unsolved", "no_question"),
        (6, "agrees", None),
        (7, "invalid", "text_too_long"),
        (8, "invalid", "duplicate_id"),
        (9, "invalid", "row_unreadable"),
    ]
    assert (rows[0]["key"], rows[0]["expression"], rows[0]["steps"]) == (5, "9 - 4", ["9 - 4 = 5"])
    assert list(rows[0]["predictions"]) == ["exact", "pattern", "svm", "max", "tree", "ranker"]
    assert summary["verdicts"] == {"invalid": 4, "unsolved": 2, "solved": 1, "agrees": 2}
    assert summary["accuracy"] == 2 / 4  # unsolved problems with a key count
    assert slovka.json("status", summary["run"]) == summary
    assert [run["bank"] for run in slovka.json("runs")] == ["bank"]
    slovka.run("grade", bank, "--strict", code=1)


def test_a_wrong_key_is_suspected_only_by_the_calibrated_model(slovka, tmp_path):
    bank = tmp_path / "bank.txt"
    bank.write_text(f"{PEARS} | 31\n", encoding="utf-8")
    assert slovka.json("grade", bank, "--strict", code=1)["verdicts"] == {"key_suspect": 1}
    paper = slovka.json("grade", bank, "--strict", "--solvers", "pattern,svm")
    assert (paper["verdicts"], paper["categories"]) == ({"disagrees": 1}, {"key_typo": 1})
    slovka.configure(suspect_threshold=1)
    assert slovka.json("grade", bank)["verdicts"] == {"disagrees": 1}


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["--model", "no-such-model"], {}, "no-such-model"),
        (["--solvers", "oracle"], {}, "no solver 'oracle'"),
        (["--out", "results.pdf"], {}, ".xlsx"),
        (["--detach"], {}, "needs a broker"),
        ([], {"udpipe_model": "no-such.udpipe"}, "SLOVKA_UDPIPE_MODEL"),
        ([], {"udpipe_model": __file__}, "not a UDPipe model"),
        ([], {"chunk_size": "many"}, "SLOVKA_CHUNK_SIZE"),
        ([], {"broker_url": "redis://:s3cret@127.0.0.1:{port}/0"}, "Cannot reach the broker"),
        ([], {"broker_url": "amqp://me:s3cret@127.0.0.1:{port}"}, "SLOVKA_BROKER_URL"),
        ([], {"database_url": "postgresql://me:s3cret@127.0.0.1:{port}/x"}, "Cannot use"),
        ([], {"database_url": "postgresql://me:s3@s3cret@127.0.0.1:{port}/x"}, "%40"),
        ([], {"database_url": "me:s3cret"}, "SLOVKA_DATABASE_URL"),
        ([], {"database_url": f"sqlite:///{__file__}"}, "not a database"),
    ],
)
def test_what_cannot_be_done_is_one_message_and_exit_2(slovka, bank, arguments, settings, cause):
    slovka.configure(**{name: value.format(port=free_port()) for name, value in settings.items()})
    result = slovka.run("grade", bank, *arguments, "--json", code=2)
    assert result.stdout == ""
    [message] = result.stderr.splitlines()
    assert cause in message
    assert "s3cret" not in message


def test_a_missing_file_or_run_is_named(slovka):
    assert "nowhere.csv" in slovka.run("grade", "nowhere.csv", code=2).stderr
    assert "no run 7" in slovka.run("status", 7, code=2).stderr


def test_status_and_export_need_no_broker(slovka, bank, tmp_path):
    slovka.run("grade", bank, "--solvers", "svm", "--name", "[red]\x1b[2Jbank")
    slovka.configure(broker_url=f"redis://127.0.0.1:{free_port()}/0")
    assert "[red]\\x1b[2Jbank" in slovka.run("status", 1).stdout
    slovka.run("export", 1, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.reader(file, delimiter=";"))) == len(ROWS) + 2


def test_solve_writes_the_problem_up_as_a_pupil_would(slovka):
    printed = slovka.run("solve", APPLES, "--tree").stdout
    for part in ("Zápis", "9 - 4 = 5", "5 jablek", "nsubj"):
        assert part in printed
    assert slovka.json("solve", "Kolik je hodin?")["category"] == "no_numbers"


def test_the_python_interface(bank):
    assert api.solve(APPLES).answer == 5
    assert api.solve(APPLES, solvers=["tree"]).solver == "tree"
    summary = api.grade(bank, solvers=["svm"])
    assert (summary.state, summary.total) == ("done", 9)
    assert next(summary.results())["answer"] == 5
    with pytest.raises(api.SlovkaError, match="oracle"):
        api.solve(APPLES, solvers=["oracle"])


def test_the_paper_s_solvers_on_outside_problems(slovka, shared, tmp_path):
    school = slovka.json("grade", shared / "dev" / "school.csv", "--solvers", "pattern,svm")
    assert school["accuracy"] >= 0.47
    paper = api.grade(shared / "dev" / "paper.txt", solvers=["pattern", "svm"])
    assert [row["verdict"] for row in paper.results()][:3] == ["agrees"] * 3
