"""Which chapters must run, and running them side by side. The cache has the rest."""

import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from antiox.build import chapter_inputs
from antiox.build.chapters import Chapter, Files
from antiox.build.kernels import Run, Runner
from antiox.support import cache
from antiox.support.keys import key_of
from antiox.support.progress import tell


class Scheduler:
    """`context` stands for all that any chapter depends on: our code, the data and the packages."""

    def __init__(self, runner: Runner, notebooks: Path, context: str, jobs: int) -> None:
        self._runner, self._notebooks, self._context, self._jobs = runner, notebooks, context, jobs

    def runs(
        self,
        chapters: list[Chapter],
        wanted: Collection[str],
        parameters: dict[str, Any],
        given: Files,
    ) -> dict[str, Run]:
        """The run of each chapter that is wanted, that gathers, or whose last run still holds."""
        found = self._stage([c for c in chapters if not c.gathers], wanted, parameters, given)
        earlier = {name: content for run in found.values() for name, content in run.files.items()}
        gathering = [chapter for chapter in chapters if chapter.gathers]
        return found | self._stage(
            gathering, [chapter.name for chapter in gathering], parameters, earlier | given
        )

    def _stage(
        self,
        chapters: list[Chapter],
        wanted: Collection[str],
        parameters: dict[str, Any],
        given: Files,
    ) -> dict[str, Run]:
        found, pending, shared = {}, [], key_of(self._context, given)
        for chapter in chapters:
            used = {name: value for name, value in parameters.items() if name in chapter.defaults}
            values = chapter.defaults | used
            named = chapter_inputs.named_files(chapter.code, values.values(), self._notebooks)
            key = key_of("chapter", shared, chapter.name, chapter.contents, repr(values), named)
            if (run := cache.load(key)) and chapter_inputs.unchanged(run.inputs):
                found[chapter.name] = run
            elif chapter.name in wanted:
                pending.append((chapter, used, key))

        def execute(chapter: Chapter, used: dict[str, Any], key: str) -> None:
            began = time.monotonic()
            found[chapter.name] = self._runner.run(chapter, used, given)
            cache.save(key, found[chapter.name])
            tell(f"{chapter.name}: done in {time.monotonic() - began:.0f} s")

        if pending:
            tell(f"running {', '.join(chapter.name for chapter, _, _ in pending)}")
        pending.sort(key=lambda job: -job[0].weight)
        with ThreadPoolExecutor(self._jobs) as threads:
            try:
                for future in as_completed([threads.submit(execute, *job) for job in pending]):
                    future.result()
            except BaseException:
                threads.shutdown(wait=False, cancel_futures=True)
                self._runner.stop()
                raise
        return {chapter.name: found[chapter.name] for chapter in chapters if chapter.name in found}
