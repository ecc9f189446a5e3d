"""An experiment's rows: their columns, their files, and the journal that resumes a run."""
