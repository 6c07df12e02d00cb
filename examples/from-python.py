"""Clusters a table with Holdfast, and compares the clusters with a diagnosis. Run it from the project's root."""

import json
import os
import subprocess
from collections import Counter
from typing import Any


def holdfast(command: str, table: str, **options: object) -> dict[str, Any]:
    """Runs a command. `max_k=6` is `--max-k 6`. Holdfast's own message goes to standard error if it fails."""
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    words = [os.environ.get("HOLDFAST", "holdfast"), command, table, "--json", *flags]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


result = holdfast("consensus", "examples/data/golub.csv", metadata="examples/data/golub_samples.csv", max_k=6)
print(f"Verdict: {result['verdict']} (stability p = {result['stabilityP']}, separation p = {result['separationP']})")

if result["verdict"] == "groups":
    labels = next(fit["labels"] for fit in result["byK"] if fit["k"] == result["bestK"])
    classes = next(column["values"] for column in result["annotations"] if column["name"] == "class")
    for (cluster, diagnosis), count in sorted(Counter(zip(labels, classes)).items()):
        print(f"cluster {cluster}: {count} {diagnosis}")
