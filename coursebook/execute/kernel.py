"""A Jupyter kernel that serves one page, and the messages that pass to and from it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty
from typing import Any

import psutil
from jupyter_client.blocking.client import BlockingKernelClient

from coursebook.execute.starter import Starter
from coursebook.in_kernel.processes import kill_family

Message = dict[str, Any]

_POLL_SECONDS = 0.05


class KernelDied(Exception):
    pass


@contextmanager
def new_kernel(
    starter: Starter, folder: Path, language: str, diary: Path, waiting: Callable[[], None]
) -> Iterator["Kernel"]:
    """`waiting` is called all through each wait, and may end it by raising."""
    connection = diary.with_name("connection.json")
    page = {"folder": folder, "language": language, "diary": diary, "connection": connection}
    pid = starter.kernel({name: str(value) for name, value in page.items()})
    if pid is None:
        raise KernelDied
    with ExitStack() as ending:
        client = BlockingKernelClient()
        ending.callback(client.context.destroy, linger=0)
        ending.callback(kill_family, pid)
        kernel = Kernel(client, pid, waiting)
        kernel.connect(connection)
        yield kernel


class Kernel:
    def __init__(self, client: BlockingKernelClient, pid: int, waiting: Callable[[], None]) -> None:
        self._client, self._pid, self._waiting = client, pid, waiting
        self._displays: dict[str, list[Message]] = {}

    def connect(self, connection: Path) -> None:
        while not self._load(connection):
            self._wait()
            with suppress(psutil.Error):
                psutil.Process(self._pid).wait(0.004)
        # What a kernel publishes before our subscription reaches it is lost.
        while True:
            self._client.kernel_info()
            with suppress(Empty):
                self._client.iopub_channel.get_msg(timeout=_POLL_SECONDS)
                return
            self._wait()

    def execute(self, code: str, afterwards: str) -> tuple[list[Message], str]:
        """The outputs as a notebook would be left showing them, each with its `kind`; and the
        `repr` of an expression, unless the code failed.
        """
        request = self._client.execute(
            code, user_expressions={"": afterwards}, allow_stdin=False, stop_on_error=False
        )
        outputs: list[Message] = []
        clear = False
        for kind, content in self._answers(self._client.iopub_channel, request):
            display = content.get("transient", {}).get("display_id")
            for shown in self._displays.get(display, ()) if "data" in content else ():
                shown["data"] = content["data"]
            if kind == "status" and content["execution_state"] == "idle":
                break
            if kind == "clear_output":
                clear = content["wait"]
                outputs = outputs if clear else []
            elif kind in ("stream", "error", "display_data", "execute_result"):
                outputs, clear = [] if clear else outputs, False
                outputs.append(content | {"kind": kind})
                if display:
                    self._displays.setdefault(display, []).append(outputs[-1])
        _, reply = next(self._answers(self._client.shell_channel, request))
        value = reply.get("user_expressions", {}).get("", {})
        return outputs, value.get("data", {}).get("text/plain", "")

    def evaluate(self, expressions: Sequence[str]) -> list[Message]:
        asked = {f"{position:06}": code for position, code in enumerate(expressions)}
        request = self._client.execute("", silent=True, user_expressions=asked, allow_stdin=False)
        _, reply = next(self._answers(self._client.shell_channel, request))
        return [reply["user_expressions"][key] for key in asked]

    def _answers(self, channel: Any, request: str) -> Iterator[tuple[str, Message]]:
        while True:
            self._wait()
            with suppress(Empty):
                message = channel.get_msg(timeout=_POLL_SECONDS)
                if message["parent_header"].get("msg_id") == request:
                    yield message["msg_type"], message["content"]

    def _load(self, connection: Path) -> bool:
        try:
            self._client.load_connection_info(json.loads(connection.read_bytes()))
        except (OSError, ValueError):
            return False
        return True

    def _wait(self) -> None:
        self._waiting()
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(self._pid).status() != psutil.STATUS_ZOMBIE:
                return
        raise KernelDied
