"""Built-in schemes: filters, text, and the meta-classifiers that go with them."""

_ATTRIBUTE = "weka.filters.unsupervised.attribute"
_INSTANCE = "weka.filters.unsupervised.instance"

SCHEMES: dict[str, str] = {
    "weka.filters.MultiFilter": "filters.multi:MultiFilter",
    "weka.filters.supervised.attribute.AddClassification": "filters.attribute.add_classification:AddClassification",
    "weka.filters.supervised.attribute.NominalToBinary": "filters.attribute.nominal_to_binary:SupervisedNominalToBinary",
    "weka.filters.supervised.instance.StratifiedRemoveFolds": "filters.instance.subsets:StratifiedRemoveFolds",
    f"{_ATTRIBUTE}.Add": "filters.attribute.add:Add",
    f"{_ATTRIBUTE}.AddID": "filters.attribute.add:AddID",
    f"{_ATTRIBUTE}.Center": "filters.attribute.scaling:Center",
    f"{_ATTRIBUTE}.Copy": "filters.attribute.reorder:Copy",
    f"{_ATTRIBUTE}.MakeIndicator": "filters.attribute.labels:MakeIndicator",
    f"{_ATTRIBUTE}.NominalToBinary": "filters.attribute.nominal_to_binary:NominalToBinary",
    f"{_ATTRIBUTE}.NominalToString": "filters.attribute.convert:NominalToString",
    f"{_ATTRIBUTE}.Normalize": "filters.attribute.scaling:Normalize",
    f"{_ATTRIBUTE}.NumericCleaner": "filters.attribute.numeric_cleaner:NumericCleaner",
    f"{_ATTRIBUTE}.NumericToNominal": "filters.attribute.convert:NumericToNominal",
    f"{_ATTRIBUTE}.Remove": "filters.attribute.remove:Remove",
    f"{_ATTRIBUTE}.RemoveType": "filters.attribute.remove:RemoveType",
    f"{_ATTRIBUTE}.RemoveUseless": "filters.attribute.remove:RemoveUseless",
    f"{_ATTRIBUTE}.Reorder": "filters.attribute.reorder:Reorder",
    f"{_ATTRIBUTE}.Standardize": "filters.attribute.scaling:Standardize",
    f"{_ATTRIBUTE}.StringToNominal": "filters.attribute.convert:StringToNominal",
    f"{_INSTANCE}.NonSparseToSparse": "filters.instance.sparse:NonSparseToSparse",
    f"{_INSTANCE}.Randomize": "filters.instance.subsets:Randomize",
    f"{_INSTANCE}.RemoveDuplicates": "filters.instance.subsets:RemoveDuplicates",
    f"{_INSTANCE}.RemoveFolds": "filters.instance.subsets:RemoveFolds",
    f"{_INSTANCE}.RemovePercentage": "filters.instance.subsets:RemovePercentage",
    f"{_INSTANCE}.RemoveRange": "filters.instance.subsets:RemoveRange",
    f"{_INSTANCE}.RemoveWithValues": "filters.instance.remove_with_values:RemoveWithValues",
    f"{_INSTANCE}.SparseToNonSparse": "filters.instance.sparse:SparseToNonSparse",
}
