"""`make demo-queue`: grades a larger bank through `slovka up`, for watching in Flower."""

import subprocess
import sys

from bench.banks import write_bank
from slovka_core.settings import load_settings

_PROBLEMS = 20_000
_SLOVKA = [sys.executable, "-m", "slovka"]


def main() -> int:
    home = load_settings().home
    home.mkdir(parents=True, exist_ok=True)
    bank = write_bank(home / "large-bank.csv", _PROBLEMS)
    print("Starting Redis, a worker and Flower.", flush=True)
    with subprocess.Popen([*_SLOVKA, "up"], stdout=subprocess.PIPE, text=True) as up:
        try:
            flower = up.stdout.readline().strip() if up.stdout else ""
            if not flower:
                return up.wait()  # it has said why
            print(f"{flower}  <- open this to watch", flush=True)
            code = subprocess.call([*_SLOVKA, "grade", str(bank), "--no-cache"])
            if sys.stdin.isatty() and sys.stdout.isatty():
                input(f"\n{flower} is still up. Press Enter to stop everything. ")
            return code
        except KeyboardInterrupt:
            return 130
        finally:
            up.terminate()


if __name__ == "__main__":
    sys.exit(main())
