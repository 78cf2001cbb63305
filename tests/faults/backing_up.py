"""A command that dies at a chosen point of its backup."""

import os
import resource
import signal
import sys
from itertools import count

from tests.faults.processes import run_command

_STEPS = ("open", "os.rename", "os.remove")


def end_session_and_die(pipe, step, size):
    """At that step among the backup's files, or on writing past that size."""
    steps = count()

    def watch(event, arguments):
        is_ours = event in _STEPS and str(arguments[0]).endswith((".part", ".jsonl"))
        is_reading = event == "open" and arguments[2] & os.O_ACCMODE == os.O_RDONLY
        if is_ours and not is_reading and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    if size is not None:
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    run_command(pipe, "session")
