#!/usr/bin/env python3
"""Checks the schemas against every shipped file, and that they reject mistakes. Usage: DEVICE.json WORKLOAD.json"""

from __future__ import annotations

import json
import sys
from pathlib import Path

SKIP = 77

try:
    import jsonschema
    import yaml
except ImportError:
    sys.exit(SKIP)

MODELS = Path(__file__).resolve().parents[2] / "models"

WRONG_DEVICES = ["clok: 1 GHz", "link: pcie7x16", "figures: {fp32: {spread: 0.1}}", "modes: {low: {name: x}}"]
WRONG_WORKLOADS = [
    "name: no steps",
    "steps: [{ftt: {length: 8}}]",
    "steps: [{fft: {lenght: 8}}]",
    "steps: [{copy: {elements: 8, precision: fp33}}]",
    "{timing: never, steps: [{fft: {length: 8}}]}",
]


def faults(schema_path: str, folder: str, wrong: list[str]) -> list[str]:
    schema = json.loads(Path(schema_path).read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    paths = sorted((MODELS / folder).rglob("*.yaml"))
    found = [] if paths else [f"no files in {folder}"]
    for path in paths:
        for document in yaml.safe_load_all(path.read_text(encoding="utf-8")):
            found += [f"{path}: {error.message}" for error in validator.iter_errors(document)]
    return found + [f"accepted {text}" for text in wrong if validator.is_valid(yaml.safe_load(text))]


if __name__ == "__main__":
    device, workload = sys.argv[1:]
    sys.exit("\n".join(faults(device, "devices", WRONG_DEVICES) + faults(workload, "workloads", WRONG_WORKLOADS)) or 0)
