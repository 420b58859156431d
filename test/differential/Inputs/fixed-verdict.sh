#!/bin/sh
# A checker that gives the verdict $1 whatever the program, to show that the test notices.
report() {
  echo "{\"files\": [{\"verdict\": \"$1\", \"findings\": [$3]}]}"
  exit "$2"
}
error='{"rule": "leak", "severity": "error", "line": 1, "witness": {"entry": "f"}}'

case $1:$3 in
  proved:* | by-form:*cf.mlir) report proved 0 ;;
  faulty:* | by-form:*) report faulty 1 "$error" ;;
  unproved:*) report unproved 3 ;;
  *) exit 2 ;;
esac
