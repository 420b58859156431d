"""Checks a SARIF log for what GitHub needs, and prints one line for each result and each step."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote


def has_empty_string(value):
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(has_empty_string, value)) if isinstance(value, list) else value == ""


def describe(location):
    place = location["physicalLocation"]
    uri, region = place["artifactLocation"]["uri"], place["region"]
    assert uri.isascii() and " " not in uri and Path(unquote(uri)).is_file(), uri
    assert 1 <= region["startLine"] <= region["endLine"]
    assert 1 <= region["startColumn"] < region["endColumn"]
    return f"{uri}:{region['startLine']}:{region['startColumn']}-{region['endColumn']}"


log = json.load(sys.stdin)
(run,) = log["runs"]
assert log["version"] == "2.1.0" and log["$schema"] and not has_empty_string(log)
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
for name, rule in rules.items():
    assert len(rule["fullDescription"]["text"]) <= 1024
    assert rule["help"]["text"].startswith(f"# {name}\n")
for result in run["results"]:
    assert result["ruleId"] in rules
    print(result["level"], result["ruleId"], describe(result["locations"][0]),
          ascii(result["message"]["text"]))
    for flow in result.get("codeFlows", []):
        for step in flow["threadFlows"][0]["locations"]:
            print("  step", describe(step["location"]), step["location"]["message"]["text"])
hashes = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
assert len(set(hashes)) == len(hashes)
print("fingerprints", *sorted(hashes))
