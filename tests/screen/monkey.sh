# Random keys and resizes while jobs run. Sanitizers make this a search for races and bad memory.
. "$(dirname "$0")/../commands/lib.sh"

KEYS=${SPLEX_MONKEY_KEYS:-$([ -n "${SPLEX_SANITIZED:-}" ] && echo 10000 || echo 1500)}

test_random_keys_end_cleanly() {
    # A copy finds the scratch folder's models, so no key can write to the real ones.
    cp "$BUILD/splex" .
    "$BUILD/tests/screen/monkey" "${SPLEX_MONKEY_SEED:-1}" "$KEYS" ./splex drupal
}

run_tests
