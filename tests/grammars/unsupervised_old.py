"""The evaluators, searches and clusterers that left Weka's core after 3.6.

The reports of 3.6 have another layout, so most schemes run in a filter whose rows are compared.
"""

OLD = True

GRAMMAR = {
    "old_selection": [
        '-E "ChiSquaredAttributeEval [-M] [-B]" -S "Ranker -N {2|4}"',
        "-E ConsistencySubsetEval -S <subsets>",
        '-E ConsistencySubsetEval -S "attributeSelection.GeneticSearch <breeding>"',
        '-E ConsistencySubsetEval -S "RankSearch [-S 2] [-R 1] [-A <old_ranking>]"',
    ],
    "old_ranking": ["{InfoGainAttribute|ChiSquaredAttribute|ConsistencySubset}Eval"],
    "breeding": ["[-Z 8] [-G 7] [-M 0.1] [-C 0.9] [-P 1,3] [-S 4]"],
    "x_means": ["XMeans [-L {1|3}] -H {4|9} [-I {2|5}] [-C 0.5] [-S {1|7}]"],
    "command": [
        *["supervised.attribute.AttributeSelection <old_selection> -i DATA -c CLASS"] * 4,
        'AddCluster -W "<x_means>" -i POINTS -c CLASS',
        "DBSCAN -t PLAIN -E {0.2|0.5|1.1|1.6} [-M {2|4}]",
    ],
}
