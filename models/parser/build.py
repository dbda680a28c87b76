"""Train the Czech UDPipe model from a folder of Universal Dependencies treebanks."""

import argparse
import tempfile
from pathlib import Path

from parser_build.training import TREEBANKS, build


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("treebanks", type=Path, help=f"holds NAME.conllu for {', '.join(TREEBANKS)}")
    cli.add_argument("--out", type=Path, required=True, help="the model file to write")
    args = cli.parse_args()
    # Checked now, not after minutes of training.
    if args.out.is_dir() or not args.out.parent.is_dir():
        cli.error(f"--out must name a file in an existing folder, not {args.out}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            build(args.treebanks, args.out, Path(scratch))
    except (OSError, ValueError) as error:
        cli.exit(1, f"{error}\n")
    print(f"Wrote {args.out} ({args.out.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
