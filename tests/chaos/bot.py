"""`gabfest run` as a process that can be killed, with its log in a file."""

import subprocess
import time

from tests.gabfest.program import COMMAND, environment


class Bot:
    def __init__(self, folder, settings, source):
        self._folder, self._settings, self.source = folder, settings, source
        self.log, self.kills, self._process = folder / "log", 0, None
        self.is_an_old_release, self.starts = False, []

    @property
    def is_alive(self):
        return self._process is not None and self._process.poll() is None

    def start(self):
        self.starts.append(time.time())
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                [*COMMAND, "run"],
                cwd=self._folder,
                env=environment(**self._settings, PYTHONPATH=str(self.source)),
                stderr=log,
            )

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self.kills += 1
