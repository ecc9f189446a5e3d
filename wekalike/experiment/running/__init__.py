"""Running an experiment's jobs: on cores, on an executor or on a cluster."""
