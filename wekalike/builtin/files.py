"""Built-in schemes: files."""

SCHEMES: dict[str, str] = {
    "weka.core.converters.ArffLoader": "io.arff_reader:ArffLoader",
    "weka.core.converters.ArffSaver": "io.arff_writer:ArffSaver",
    "weka.core.converters.CSVLoader": "io.csv_reader:CSVLoader",
    "weka.core.converters.CSVSaver": "io.csv_writer:CSVSaver",
    "wekalike.converters.JSONSaver": "io.json_writer:JSONSaver",
    "weka.core.Instances": "io.summary:InstancesTool",
    "weka.classifiers.evaluation.output.prediction.XML": "evaluation.xml_listing:XML",
    "weka.filters.AllFilter": "filters.all_filter:AllFilter",
}
