"""What Linux says of a process."""

import re
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parent.parent
MB = 1024**2


def peak_memory(pid: int | Literal["self"] = "self") -> int:
    """Resident, in bytes. getrusage would count the parent's peak too."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024
