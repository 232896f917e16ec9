"""The `solitaire-lab` command: a thin shell for what does not belong in a notebook."""

import argparse

from solitaire_lab import impossible


def main() -> int:
    parser = argparse.ArgumentParser(prog="solitaire-lab")
    simulate = parser.add_subparsers(required=True).add_parser("simulate")
    simulate.add_argument("game", choices=["impossible"])
    simulate.add_argument("--games", type=float, default=1e6)
    simulate.add_argument("--seed", type=int)
    simulate.add_argument("--workers", type=int)
    simulate.add_argument("--checkpoint")
    a = parser.parse_args()
    print(impossible.simulate(a.games, seed=a.seed, workers=a.workers, checkpoint=a.checkpoint))
    return 0
