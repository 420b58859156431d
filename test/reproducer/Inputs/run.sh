# Runs the commands at the top of a reproducer, and prints their exit status.
cd "$(dirname "$1")" || exit
sed -n 's|^// \$ ||p' "$(basename "$1")" | sh 2>&1
echo "status $?"
