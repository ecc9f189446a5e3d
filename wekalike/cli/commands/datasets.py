"""List the bundled data sets, whose names work wherever a file does."""

from wekalike.cli.arguments import Parser


def run(args: list[str]) -> int:
    Parser("datasets", __doc__).parse_args(args)
    from wekalike.io.datasets import dataset, datasets

    print(f"{'Name':20}{'Rows':>7}{'Inputs':>8}{'Classes':>9}{'Rarest':>8}")
    for name in datasets():
        data = dataset(name)
        classes, rarest = "numeric", ""
        if data.header.class_attribute.is_nominal:
            counts = data.class_counts()
            classes, rarest = str(len(counts)), f"{counts[data.minority_class()] / len(data):.1%}"
        print(f"{name:20}{len(data):7}{len(data.header.inputs):8}{classes:>9}{rarest:>8}".rstrip())
    return 0
