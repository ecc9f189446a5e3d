"""The tabs. Each module has `show(view)`."""
