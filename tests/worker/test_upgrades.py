"""Only the code that a run is pinned to grades it, whatever else is running."""

import pytest

from bench.installation import OTHER_RELEASE
from bench.servers import wait_for
from slovka_core.grading.results import RunState
from slovka_core.settings import Settings
from slovka_db.runs.chunks import lease_one
from slovka_db.runs.lifecycle import get_run, resume_run, stop_run
from slovka_worker.stages.chunk import RefusedError, Stages


def solvers(job, run_id):
    return {row["solver"] for row in job.results(run_id)}


def test_a_rolling_upgrade(job, cluster, tmp_path):
    with cluster.other_release(tmp_path / "new") as new:
        old_worker = cluster.start_worker()
        new.configure(lease_seconds=2)
        new_worker = new.start_worker()
        cached = ("grade", job.bank, "--solvers", "pattern,svm")
        old_run, new_run = (release.json(*cached, "--detach")["run"] for release in (cluster, new))
        job.assert_finishes_as_if_undisturbed(old_run)
        cluster.await_end(new_run)
        assert solvers(job, new_run) == {OTHER_RELEASE}

        cluster.kill(old_worker)
        assert "another release" in cluster.run(*job.grade, code=2).stderr
        assert get_run(cluster.database, 3).done == 0
        resumed = new.run("resume", 3)
        assert "run 4 grades its bank anew" in resumed.stderr
        assert get_run(cluster.database, 3).state == "cancelled"
        assert solvers(job, 4) == {OTHER_RELEASE}

        with (tmp_path / "new/slovka_core/limits.py").open("a") as upgraded_in_place:
            upgraded_in_place.write("\n")
        assert wait_for(new_worker.poll) == 1
        assert "files have changed" in new.output(new_worker)


def test_an_embedded_run_of_other_code_is_graded_anew_and_never_continued(job, slovka, tmp_path):
    with slovka.other_release(tmp_path / "old") as old:
        job.sabotage(delay=1)
        old.start(*job.grade)
        job.await_midway()
    job.sabotage()
    stages = Stages(Settings(home=slovka.home))
    resume_run(stages.database, 1, queued=False)
    with pytest.raises(RefusedError, match="another release"):
        stages.parse(lease_one(stages.database, 1))
    stop_run(stages.database, 1, RunState.INTERRUPTED)

    assert job.results(slovka.json("resume", 1)["run"]) == job.expected
