"""A step of `nbgrader generate_assignment`, which the course's nbgrader_config.py asks for."""

from typing import Any

from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from solitaire_lab.classroom.homework.seeds import digest_of


class AddClassList(NbGraderPreprocessor):  # type: ignore[misc]
    """Put the gradebook's students into each notebook, so that it can notice a mistyped name."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        with Gradebook(resources["nbgrader"]["db_url"]) as gradebook:
            digests = " ".join(sorted(digest_of(student.id) for student in gradebook.students))
        if not digests:
            self.log.warning(
                "There is no class list, so a mistyped name will go unnoticed until marking. "
                "Run `nbgrader db student import`, and then this command again with --force."
            )
        for cell in nb.cells:
            cell.source = cell.source.replace('CLASS_LIST = ""', f'CLASS_LIST = "{digests}"')
        return nb, resources
