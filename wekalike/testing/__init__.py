"""The battery of checks that every scheme passes, built in or not."""

from wekalike.testing.battery import CheckResult, check_scheme, run_checks

__all__ = ["CheckResult", "check_scheme", "run_checks"]
