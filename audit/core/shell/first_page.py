"""What the first page shows someone: their work, and the tasks that their roles do most."""

from itertools import chain

from django.http import HttpRequest

from audit.core.shell.declarations import Panel, Task, declared
from audit.core.shell.links import may_open
from tables.pages.base import staff_of


def panels_for(request: HttpRequest) -> list[Panel]:
    panels = chain(*(own(request) for own in declared("panels")))
    return sorted(panels, key=lambda panel: panel.order)


def tasks_for(request: HttpRequest) -> list[Task]:
    roles = staff_of(request).roles

    def ranks(task: Task) -> list[tuple[int, str]]:
        return sorted((task.common_for[role], role) for role in roles if role in task.common_for)

    tasks = sorted(filter(ranks, chain(*declared("TASKS"))), key=ranks)
    return [task for task in tasks if may_open(request, task.url)]
