from wekalike.experiment.comparison import Comparison as Comparison
from wekalike.experiment.experiment import Experiment as Experiment
from wekalike.experiment.ranking import Ranking as Ranking
from wekalike.experiment.results import Results as Results
