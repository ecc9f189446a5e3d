"""The evaluators, searches and clusterers that left Weka's core after 3.6.

The reports of 3.6 have another layout, so each scheme runs in a filter and its rows are compared.
"""

OLD = True

GRAMMAR = {
    "old_selection": [
        '-E "ChiSquaredAttributeEval [-M] [-B]" -S "Ranker -N {2|4}"',
        "-E ConsistencySubsetEval -S <subsets>",
        '-E {Cfs|Consistency}SubsetEval -S "GeneticSearch [-Z 8] [-G 7] [-M 0.1] [-P 1,3] [-S 4]"',
        '-E {Cfs|Consistency}SubsetEval -S "RankSearch [-S 2] [-R 1] [-A <old_ranking>]"',
    ],
    "old_ranking": ["{InfoGainAttribute|ChiSquaredAttribute|CfsSubset}Eval"],
    "command": ["supervised.attribute.AttributeSelection <old_selection> -i DATA -c CLASS"],
}
