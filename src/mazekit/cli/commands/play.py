"""`mazekit play`."""

import os
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli.options import maze_options
from mazekit.cli.source import name_of, open_maze
from mazekit.cli.streams import emit_lines, tell
from mazekit.errors import MazeError

if TYPE_CHECKING:
    import socket

# A browser keeps a page's data by its port, so using the same one brings the last maze back.
_USUAL_PORT = 8619


@click.command("play")
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to listen on, or 0 for any.  [default: {_USUAL_PORT}, or the next free one]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@maze_options
def command(file: str | None, port: int | None, no_browser: bool, **source: Any) -> None:
    """Edit a maze and watch searches, in the browser.

    The playground opens with FILE, or else with the maze from last time. It is served to this
    computer alone, until you press Ctrl-C. It never changes FILE.
    """
    import logging
    import threading

    from waitress.server import create_server

    from mazekit.playground.answers import opened
    from mazekit.playground.server import HOST, create_app

    first = None
    if file is not None:
        with open_maze(file, strict=False, needs_ends=True, **source) as reading:
            first = opened(reading, os.path.basename(name_of(file)))
    elif given := [name for name, value in source.items() if value is not None]:
        raise click.UsageError(f"--{given[0]} says how to read FILE, so give one")
    with _listen(HOST, port) as listener:
        server = create_server(create_app(first), sockets=[listener])
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short wait is no fault
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        emit_lines(address)
        tell("The playground is at that address. Press Ctrl-C to stop it.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=_open_browser, args=[address], daemon=True).start()
        server.run()


def _listen(host: str, port: int | None) -> "socket.socket":
    import socket

    ports = range(_USUAL_PORT, _USUAL_PORT + 20) if port is None else [port]
    for each in ports:
        try:
            listener = socket.create_server((host, each))
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0].lower()  # without the address again
            continue
        if each != ports[0]:
            tell(f"note: port {ports[0]} is busy, perhaps with another playground; using {each}")
        return listener
    raise MazeError(f"cannot listen on port {ports[0]}: {reason}; give another --port, or --port 0")


def _open_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        tell(f"note: no browser could be started; open {address} in one on this computer")
