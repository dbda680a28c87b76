"""The pages that Slovka adds to Flower, behind Flower's own authentication."""

import asyncio
from pathlib import Path

from flower.views import BaseHandler
from flower.views.monitor import Metrics
from tornado.template import Loader, Template
from tornado.web import authenticated

from slovka_core.errors import UnavailableError
from slovka_db.database import Database
from slovka_worker.services.flower.metrics import run_metrics
from slovka_worker.services.flower.overview import read_overview

_NAVIGATION_ITEM = '<li class="nav-item">'
_RUNS_LINK = f"""{_NAVIGATION_ITEM}
  <a class="nav-link{{% if active_tab == 'runs' %}} active{{% end %}}"
    href="{{{{ reverse_url('runs') }}}}">Runs</a>
</li>"""


class Templates(Loader):
    """Flower's own, with the page of runs and a link to it."""

    def _create_template(self, name: str) -> Template:
        folder = Path(__file__).parent if name == "runs.html" else Path(self.root)
        text = (folder / name).read_text("utf-8")
        if name == "navbar.html":
            text = text.replace(_NAVIGATION_ITEM, _RUNS_LINK + _NAVIGATION_ITEM, 1)
        return Template(text, name=name, loader=self)


class RunsView(BaseHandler):  # type: ignore[misc]
    def initialize(self, database: Database) -> None:
        self._database = database

    @authenticated
    async def get(self) -> None:
        try:
            overview, outage = await asyncio.to_thread(read_overview, self._database), None
        except UnavailableError as error:
            overview, outage = [], str(error)
        self.render("runs.html", overview=overview, outage=outage)


class MetricsView(Metrics):  # type: ignore[misc]
    def initialize(self, database: Database) -> None:
        self._database = database

    @authenticated
    async def get(self) -> None:
        try:
            overview = await asyncio.to_thread(read_overview, self._database)
        except UnavailableError:
            overview = None
        await super().get()
        self.write(run_metrics(overview))
        self.set_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
