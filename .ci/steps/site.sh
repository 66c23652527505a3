# The lesson site and the desk in two browsers. .ci/run has built the web kit, and the grader holds it.
need chromium chromium
need firefox-esr firefox-esr
need_python marionette_driver playwright pytest

(cd web && npm run --silent check)
# The judge holds no model solution.
judge=target/web/wasm32-unknown-unknown/web/grader.wasm
test -s $judge
! grep -qF "$(grep -m1 'for first, second, third' exercises/tictactoe/05-winner/solution.py)" $judge || exit 1
"$VENV/bin/pytest" -q --durations=10 -p no:cacheprovider tests/browser
