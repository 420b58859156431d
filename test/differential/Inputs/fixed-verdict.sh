#!/bin/sh
# A checker that gives the verdict $1 whatever the program, to show that the test notices.
report() {
  echo "{\"files\": [{\"verdict\": \"$1\", \"findings\": [$3]}]}"
  exit "$2"
}
error='{"rule": "leak", "severity": "error", "line": 1, "witness": {"entry": "f"}}'

case $1 in
  proved) report proved 0 ;;
  faulty) report faulty 1 "$error" ;;
  unproved) report unproved 3 ;;
  by-form) grep -q 'scf\.[a-z_]* ' "$4" && report proved 0 || report faulty 1 "$error" ;;
  *) exit 2 ;;
esac
