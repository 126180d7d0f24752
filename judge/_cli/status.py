"""These are the exit statuses. docs/commands.md says what each means."""

PASSED, FAILED, BAD_USAGE, JUDGE_ERROR, INTERRUPTED = 0, 1, 2, 3, 130
