"""Plays many life cycles: `python -m tests.agreement 1000`, or one story given in quotes."""

import argparse
from collections import Counter

from tests.agreement.stories import improvise, opening_scene, play, read, recite, shrink, written


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", help="how many seeds, or a story")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--shrink", type=int, default=1, help="failures to shrink, of each kind")
    args = parser.parse_args()
    if args.what.isdigit():
        seeds = range(args.first, args.first + int(args.what))
        scripts = {f"Seed {seed}": improvise(seed) for seed in seeds}
    else:
        scripts = {"The story": recite(read(args.what))}
    failures = Counter()
    with opening_scene() as scene:
        for played, (name, script) in enumerate(scripts.items(), 1):
            story, broken = play(scene, script)
            if broken:
                failures[broken.promise] += 1
                if failures[broken.promise] <= args.shrink:
                    story, broken = shrink(scene, story, broken)
                print(f"{name}: {broken}\n    {written(story)}", flush=True)
            if played % 25 == 0 or played == len(scripts):
                print(f"{failures.total()} of {played} broke a promise.", flush=True)
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
