"""Copies the licences of the conda packages that own some files.

    conda_licences.py ENVIRONMENT FOLDER FILE...
"""
import json
import shutil
import sys
from pathlib import Path

environment, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
bundled = {Path(file) for file in sys.argv[3:]}
for record in sorted(environment.glob("conda-meta/*.json")):
    package = json.loads(record.read_text())
    if any(environment / file in bundled for file in package["files"]):
        shutil.copytree(Path(package["link"]["source"]) / "info/licenses", folder / package["name"])
        with open(folder / "SOURCES", "a", encoding="utf-8") as sources:
            print(f"and conda-forge's {package['name']}={package['version']}={package['build']}", file=sources)
