"""Built-in schemes: attribute selection, clusterers and associators."""

SCHEMES: dict[str, str] = {
    "weka.attributeSelection.CfsSubsetEval": "attribute_selection.cfs:CfsSubsetEval",
    "weka.attributeSelection.CorrelationAttributeEval": "attribute_selection.correlation:CorrelationAttributeEval",
    "weka.attributeSelection.GainRatioAttributeEval": "attribute_selection.entropy:GainRatioAttributeEval",
    "weka.attributeSelection.InfoGainAttributeEval": "attribute_selection.entropy:InfoGainAttributeEval",
    "weka.attributeSelection.SymmetricalUncertAttributeEval": "attribute_selection.entropy:SymmetricalUncertAttributeEval",
    "weka.classifiers.meta.AttributeSelectedClassifier": "attribute_selection.reducers:AttributeSelectedClassifier",
    "weka.filters.supervised.attribute.AttributeSelection": "attribute_selection.reducers:AttributeSelection",
    "weka.attributeSelection.BestFirst": "attribute_selection.searches:BestFirst",
    "weka.attributeSelection.GreedyStepwise": "attribute_selection.searches:GreedyStepwise",
    "weka.attributeSelection.Ranker": "attribute_selection.searches:Ranker",
    "weka.attributeSelection.OneRAttributeEval": "attribute_selection.wrapper:OneRAttributeEval",
    "weka.attributeSelection.ReliefFAttributeEval": "attribute_selection.relief:ReliefFAttributeEval",
    "weka.attributeSelection.WrapperSubsetEval": "attribute_selection.wrapper:WrapperSubsetEval",
    "weka.clusterers.FarthestFirst": "clusterers.farthest_first:FarthestFirst",
    "weka.clusterers.FilteredClusterer": "clusterers.filtered:FilteredClusterer",
    "weka.clusterers.SimpleKMeans": "clusterers.k_means:SimpleKMeans",
    "weka.associations.Apriori": "associations.apriori:Apriori",
}
