#!/usr/bin/env bash
# Installs a wheel in a new virtual environment, and uses it there: try-wheel.sh WHEEL FOLDER
set -euo pipefail
mkdir "$2"
python3 -m venv "$2/venv"
"$2/venv/bin/pip" install --quiet "$1"
cd "$2"
# No Rust and no Node.js.
PATH=$PWD/venv/bin:/usr/bin:/bin

grader init --only tictactoe/05-winner
mkdir class
mv exercises/tictactoe/05-winner/{solution,starter}.py class
rm -r exercises fixtures
grader grade tictactoe/05-winner class --out grades.csv || [ $? = 1 ]
grep -q '^solution,.*pass' grades.csv
grep -q '^starter,.*fail' grades.csv

grader export tictactoe --format site --out site
ls site/index.html site/kit-*/{judge-1.js,licences.txt}
grader export --format desk --out desk
ls desk/{index.html,exercises.js} desk/kit-*/desk-worker.js

# A student installs the grader from the handout, as its README and its workflow do.
grader export tictactoe/05-winner --out handout
python3 -m venv student
cd handout
../student/bin/pip install --quiet --no-index --no-deps --find-links .grader coursework-grader
cp ../class/solution.py tictactoe.py
../student/bin/grader check
