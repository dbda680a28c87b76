"""Tells whether the process behind an import or an embedded run still lives."""

import socket

import psutil

# A process on another machine cannot be looked at, so it is given up after this much silence.
_SILENCE_SECONDS = 900


def this_process() -> str:
    process = psutil.Process()
    return f"{socket.gethostname()} {process.pid} {_birth(process):.0f}"


def is_here(owner: str) -> bool:
    return owner.rsplit(" ", 2)[0] == socket.gethostname()


def is_gone(owner: str, silent_seconds: float = 0) -> bool:
    if not is_here(owner):
        return silent_seconds > _SILENCE_SECONDS
    _, pid, birth = owner.rsplit(" ", 2)
    try:
        process = psutil.Process(int(pid))
        is_another = abs(_birth(process) - float(birth)) > 2
        return is_another or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _birth(process: psutil.Process) -> float:
    """Since boot, which a change of the system's clock does not move."""
    return process.create_time() - psutil.boot_time()
