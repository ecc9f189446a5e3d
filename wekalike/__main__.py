"""`python -m wekalike`."""

from wekalike.cli.main import run

if __name__ == "__main__":
    run()
