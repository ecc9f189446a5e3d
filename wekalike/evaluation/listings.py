"""Listings of single predictions, for `-p` and `-classifications`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike.core import Scheme, option
from wekalike.data import Header, Instances, select_range
from wekalike.data.text import cell_text
from wekalike.evaluation.evaluation import Evaluation
from wekalike.javacompat import fixed, quote

_PACKAGE = "weka.classifiers.evaluation.output.prediction"


class Line(NamedTuple):
    """The texts of one prediction. `shares` is empty for a numeric class."""

    number: int
    actual: str
    predicted: str
    error: str
    shares: list[str]
    attributes: list[str]


class PredictionOutput(Scheme, kind="prediction output"):
    """A format for listing predictions. Authors write `text`."""

    attributes: str | None = option("-p", "Attributes to show as well; 0 for none.", default=None)
    output_distribution: bool = option(
        "-distribution", "Show every class's probability.", default=False
    )
    num_decimals: int = option(
        "-decimals", "Decimals of the numbers.", default=3, min=0, max=100, always=False
    )
    output_file: str | None = option(
        "-file", "Also write the listing to this file.", default=None, file="write"
    )
    suppress_output: bool = option("-suppress", "Write only to the file.", default=False)

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        raise NotImplementedError(f"{type(self).__name__} must define text(header, lines)")

    def listing(self, evaluation: Evaluation, data: Instances) -> Iterator[str]:
        """The predictions for the rows of `data` that were tested, piece by piece."""
        return self.text(data.header, self.lines(evaluation, data))

    def shown_columns(self, header: Header) -> list[int]:
        if self.attributes in (None, "0"):
            return []
        return sorted(set(select_range(str(self.attributes), header.names)) - {header.class_index})

    def shown_names(self, header: Header) -> list[str]:
        return [header.names[j] for j in self.shown_columns(header)]

    def number_text(self, value: float) -> str:
        return "?" if value != value else fixed(value, self.num_decimals)

    def lines(self, evaluation: Evaluation, data: Instances, before: int = 0) -> Iterator[Line]:
        """The texts of each prediction. They are numbered on from `before`."""
        shown = [(data.attributes[j], data.column(j)) for j in self.shown_columns(data.header)]
        fold_starts = np.searchsorted(evaluation.fold, evaluation.fold)
        cells = self._nominal_cells if evaluation.is_nominal else self._numeric_cells
        for place, row in enumerate(evaluation.rows.tolist()):
            values = [cell_text(attribute, column[row]) for attribute, column in shown]
            yield Line(before + place + 1 - fold_starts[place], *cells(evaluation, place), values)

    def _numeric_cells(self, evaluation: Evaluation, place: int) -> tuple[str, str, str, list[str]]:
        actual, predicted = evaluation.actual[place], evaluation.predicted[place]
        # Weka lists a prediction of exactly 0 as missing, though its statistics count it.
        text, predicted = self.number_text, predicted or float("nan")
        return text(actual), text(predicted), text(predicted - actual), []

    def _nominal_cells(self, evaluation: Evaluation, place: int) -> tuple[str, str, str, list[str]]:
        labels, shares = evaluation.header.class_attribute.labels, evaluation.distribution[place]
        actual, predicted = evaluation.actual[place], evaluation.predicted[place]
        truth = "1:?"
        if actual == actual:
            truth = f"{int(actual) + 1}:{quote(labels[int(actual)])}"
        if predicted != predicted:
            return truth, "?", "", ["?"]
        best = int(predicted)
        listed = [fixed(shares[best], self.num_decimals)]
        if self.output_distribution:
            listed = ["*" * (c == best) + fixed(p, self.num_decimals) for c, p in enumerate(shares)]
        error = "+" if actual == actual and actual != predicted else ""
        return truth, f"{best + 1}:{labels[best]}", error, listed

    def _shares_heading(self) -> str:
        return "distribution" if self.output_distribution else "prediction"


class PlainText(PredictionOutput, name=f"{_PACKAGE}.PlainText"):
    """Predictions in aligned columns."""

    def number_text(self, value: float) -> str:
        return "?" if value != value else fixed(value, self.num_decimals, 7 + self.num_decimals)

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        names, width = self.shown_names(header), 7 + self.num_decimals
        last = (
            f"error {self._shares_heading()}" if header.class_attribute.is_nominal else "     error"
        )
        listed = f" ({','.join(names)})" if names else ""
        yield f"    inst#     actual  predicted {last}{listed}\n"
        for line in lines:
            end = (
                f"  {line.error:1}   {','.join(line.shares)}"
                if line.shares
                else line.error.rjust(width)
            )
            shown = f"({','.join(line.attributes)})" if names else ""
            classes = f"{line.actual:>{width}} {line.predicted:>{width}}"
            yield f"{line.number:9} {classes} {end} {shown}\n"


class CSV(PredictionOutput, name=f"{_PACKAGE}.CSV"):
    """Predictions as comma-separated values."""

    use_tab: bool = option("-use-tab", "Separate by tabs.", default=False)

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        separator = "\t" if self.use_tab else ","
        headings = ["inst#", "actual", "predicted", "error"]
        if header.class_attribute.is_nominal:
            headings += [self._shares_heading()]
            headings += [""] * (header.num_classes - 1) * self.output_distribution
        yield separator.join(headings + self.shown_names(header)) + "\n"
        for number, *cells, shares, attributes in lines:
            yield separator.join([str(number), *cells, *shares, *attributes]) + "\n"


class HTML(PredictionOutput, name=f"{_PACKAGE}.HTML"):
    """Predictions as a web page."""

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        from html import escape

        def cells(texts: list[str], style: str = "") -> str:
            return "".join(f"<td{style}>{escape(text, False) or '&nbsp;'}</td>" for text in texts)

        title = f"Predictions for dataset {escape(header.relation, False)}"
        yield f'<html>\n<head>\n<title>{title}</title>\n</head>\n<body>\n<div align="center">\n'
        yield f'<h3>{title}</h3>\n<table border="1">\n<tr>\n'
        yield cells(["inst#", "actual", "predicted", "error"])
        nominal, right = header.class_attribute.is_nominal, ' align="right"'
        if nominal:
            span = f' colspan="{header.num_classes}"' if self.output_distribution else ""
            yield cells([self._shares_heading()], span)
        yield cells(self.shown_names(header)) + "</tr>\n"
        for number, *texts, shares, attributes in lines:
            row = cells([str(number)]) + cells(texts, "" if nominal else right)
            yield f"<tr>{row}{cells(shares, right)}{cells(attributes)}</tr>\n"
        yield "</table>\n</div>\n</body>\n</html>\n"


class Null(PredictionOutput, name=f"{_PACKAGE}.Null"):
    """Lists nothing."""

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        return iter(())
