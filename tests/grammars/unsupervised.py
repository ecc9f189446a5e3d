"""Clusterers, associators, principal components and the evaluators that ask a classifier."""

GRAMMAR = {
    "em": ["weka.clusterers.EM"],
    "em_options": ["{-N {1|2|3|5}|-N {2|4}|-max 3 -X 3} [-S {1|7}] [-I 5] [-K 2] [-M 0.05] [-O]"],
    "hierarchy": [
        "HierarchicalClusterer -N {1|2|3|7} -L <link> -P [-B] [-A {Manhattan|Chebyshev}Distance]",
    ],
    "link": ["{SINGLE|COMPLETE|AVERAGE|MEAN|CENTROID|WARD|ADJCOMPLETE|NEIGHBOR_JOINING}"],
    "canopies": [
        "[-t2 {0.6|1.5}] [-t1 {-2|1.8}] [-min-density {1|4}] [-max-candidates 6] <pruning>",
    ],
    "pruning": ["[-periodic-pruning {10|35}]"],
    "clusterer": [
        "<em> <em_options>",
        "<hierarchy>",
        "Canopy [-N {2|5}] [-M] [-S 4] <canopies>",
        "Cobweb [-A {0.3|2}] [-C {0.05|0.2}] [-S {3|-1}]",
        "SimpleKMeans -N {2|4} [-S 3] {-C|-init 2|-C -init 2} <canopies>",
    ],
    "clustered": ["[-c CLASS]", "[-c CLASS] [-force-batch-training]", "{-T OTHER|-p 0}"],
    "command": [
        *["<clusterer> -t PLAIN <clustered>"] * 10,
        "<hierarchy> -t PLAIN <clustered>",
        "<em> -N {2|3} -t PLAIN -x {2|3} [-s 5]",
        "MakeDensityBasedClusterer -t PLAIN [-c CLASS] [-M 0.1] -W <density_member>",
        'AddCluster -i PLAIN [-c CLASS] [-I 1] -W "<clusterer>"',
        "ClusterMembership -i PLAIN [-c CLASS] [-I 1] -W <em> -- -N {1|2|3}",
        *["FPGrowth -t ITEMS [-N {3|40}] [-I {2|3}] <item_metric> <item_support> <item_lists>"] * 3,
        'FilteredAssociator -t PLAIN -c CLASS -F "<to_labels>" -W Apriori -- -M 0.3 [-A] [-N 4]',
        "<components> -i PLAIN [-c CLASS] [-C] [-R {0.5|0.8}] [-A {2|-1}]",
        "ClassifierAttributeEval -i DATA -c CLASS [-L] [-F 3] [-R 4] [-T 0.1] <judged_by>",
        "ClassifierSubsetEval -i DATA -c CLASS -s <subsets> <held_out> <judged_by>",
    ],
    "item_metric": ["{|-C 0.7|-T 1 -C 1.3|-T 2 -C 0.08|-T 3 -C 2}"],
    "item_support": ["{-M 0.25|-M 0.15 -D 0.02|-M 0.35 -S|-M 0.2 -U 0.4|-M 12 -D 3} [-P 1]"],
    "item_lists": ["[-rules {crime|crime,Class}] [-transactions immigration] [-use-or]"],
    "to_labels": ["{supervised.attribute.Discretize|unsupervised.attribute.Discretize -B 3}"],
    "components": [
        "attributeSelection.PrincipalComponents -s Ranker [-O]",
        "unsupervised.attribute.PrincipalComponents [-M 2]",
    ],
    "held_out": ["{-T|-H OTHER|-T -percentage-split [-P 60] [-S 3]|-percentage-split}"],
    "judged_by": ["[-E {RMSE|MAE|AUC|AUPRC}] [-IRClass 2] -B {NaiveBayes|OneR|J48}"],
    "density_member": ["{SimpleKMeans|FarthestFirst|HierarchicalClusterer|Canopy} -- -N {2|3}"],
}
