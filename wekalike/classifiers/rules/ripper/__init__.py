"""RIPPER, the rule learner of Cohen (1995) behind JRip."""
