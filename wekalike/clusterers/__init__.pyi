from wekalike.clusterers.base import ClusterModel as ClusterModel
from wekalike.clusterers.base import Clusterer as Clusterer
from wekalike.clusterers.base import DensityModel as DensityModel
from wekalike.clusterers.base import FittedClusterer as FittedClusterer
from wekalike.clusterers.evaluation import ClusterEvaluation as ClusterEvaluation
from wekalike.clusterers.farthest_first import FarthestFirst as FarthestFirst
from wekalike.clusterers.filtered import FilteredClusterer as FilteredClusterer
from wekalike.clusterers.k_means import SimpleKMeans as SimpleKMeans
