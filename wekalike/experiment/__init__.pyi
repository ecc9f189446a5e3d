from wekalike.experiment.experiment import Experiment as Experiment
from wekalike.experiment.results import Results as Results
from wekalike.experiment.testing.comparison import Comparison as Comparison
from wekalike.experiment.testing.ranking import Ranking as Ranking
