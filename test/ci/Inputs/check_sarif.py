"""Checks a SARIF log for what GitHub needs, and prints one line for each result and each step."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote


def has_empty_string(value):
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return value == "" or any(map(has_empty_string, children))


def describe(location):
    place = location["physicalLocation"]
    uri, region = place["artifactLocation"]["uri"], place["region"]
    assert uri.isascii() and " " not in uri and Path(unquote(uri)).is_file(), uri
    assert 1 <= region["startLine"] <= region["endLine"] and 1 <= region["startColumn"] < region["endColumn"]
    return f"{uri}:{region['startLine']}:{region['startColumn']}-{region['endColumn']}"


log = json.load(sys.stdin)
(run,) = log["runs"]
assert log["version"] == "2.1.0" and log["$schema"] and not has_empty_string(log)
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
assert all(len(rule["fullDescription"]["text"]) <= 1024 and rule["help"]["text"].startswith(f"# {name}\n")
           for name, rule in rules.items())
for result in run["results"]:
    assert result["ruleId"] in rules
    print(result["level"], result["ruleId"], describe(result["locations"][0]), ascii(result["message"]["text"]))
    for flow in result.get("codeFlows", []):
        for step in flow["threadFlows"][0]["locations"]:
            print("  step", describe(step["location"]), step["location"]["message"]["text"])
hashes = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
assert len(set(hashes)) == len(hashes)
print("fingerprints", *sorted(hashes))
