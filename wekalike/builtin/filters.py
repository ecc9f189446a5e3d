"""Built-in schemes: filters, text, and the meta-classifiers that go with them."""

_ATTRIBUTE = "weka.filters.unsupervised.attribute"
_INSTANCE = "weka.filters.unsupervised.instance"

SCHEMES: dict[str, str] = {
    "weka.filters.supervised.attribute.NominalToBinary": "filters.attribute.nominal_to_binary:SupervisedNominalToBinary",
    f"{_ATTRIBUTE}.Center": "filters.attribute.scaling:Center",
    f"{_ATTRIBUTE}.NominalToBinary": "filters.attribute.nominal_to_binary:NominalToBinary",
    f"{_ATTRIBUTE}.Normalize": "filters.attribute.scaling:Normalize",
    f"{_ATTRIBUTE}.Remove": "filters.attribute.remove:Remove",
    f"{_ATTRIBUTE}.RemoveUseless": "filters.attribute.remove:RemoveUseless",
    f"{_ATTRIBUTE}.Standardize": "filters.attribute.scaling:Standardize",
}
