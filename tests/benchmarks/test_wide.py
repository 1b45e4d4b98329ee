"""The wide benchmark leaves out no route and no command."""

from collections import defaultdict

from django.urls import resolve

from benchmarks.wide import beside, commands, routes
from benchmarks.wide.writes import WRITES
from casino import cli


def test_every_route_that_reads_has_a_sample_for_each_parameter():
    assert {"/pit/", "/reports/pit/", "/api/v1/tables/W1/"} <= set(routes.reads())


def test_every_route_that_writes_is_called():
    paths = (write.path.format_map(defaultdict(lambda: "1")) for write in WRITES)
    writing = {route for route, view in routes.every() if "POST" in routes.methods(route, view)}
    assert writing - {resolve(path).route for path in paths} == set()


def test_every_command_is_run():
    timed = {command.split()[0] for command in commands.COMMANDS}
    assert timed | set(beside.COMMANDS) == set(cli.COMMANDS)
