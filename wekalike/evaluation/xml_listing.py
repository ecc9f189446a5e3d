"""Predictions in Weka's XML layout."""

from collections.abc import Iterator
from html import escape

from wekalike.data import Header
from wekalike.evaluation.listings import Line, PredictionOutput

_VERSION = "3.9.7"
_PROLOGUE = f"""\
<?xml version="1.0" encoding="utf-8"?>

<!DOCTYPE predictions
[
  <!ELEMENT predictions (prediction*)>
  <!ATTLIST predictions version CDATA "{_VERSION}">
  <!ATTLIST predictions name CDATA #REQUIRED>

  <!ELEMENT prediction ((actual_label,predicted_label,error,(prediction|distribution),\
attributes?)|(actual_value,predicted_value,error,attributes?))>
  <!ATTLIST prediction index CDATA #REQUIRED>

  <!ELEMENT actual_label ANY>
  <!ATTLIST actual_label index CDATA #REQUIRED>
  <!ELEMENT predicted_label ANY>
  <!ATTLIST predicted_label index CDATA #REQUIRED>
  <!ELEMENT error ANY>
  <!ELEMENT prediction ANY>
  <!ELEMENT distribution (class_label+)>
  <!ELEMENT class_label ANY>
  <!ATTLIST class_label index CDATA #REQUIRED>
  <!ATTLIST class_label predicted (yes|no) "no">
  <!ELEMENT actual_value ANY>
  <!ELEMENT predicted_value ANY>
  <!ELEMENT attributes (attribute+)>
  <!ELEMENT attribute ANY>
  <!ATTLIST attribute index CDATA #REQUIRED>
  <!ATTLIST attribute name CDATA #REQUIRED>
  <!ATTLIST attribute type (numeric|date|nominal|string|relational) #REQUIRED>
]
>

"""


def _escaped(text: str) -> str:
    return escape(text, quote=False).replace('"', "&quot;")


def _opening(tag: str, /, **attributes: object) -> str:
    listed = "".join(f' {key}="{_escaped(str(value))}"' for key, value in attributes.items())
    return f"<{tag}{listed}>"


def _element(tag: str, text: str, /, **attributes: object) -> str:
    return f"{_opening(tag, **attributes)}{_escaped(text)}</{tag}>"


def _block(tag: str, lines: list[str], /, **attributes: object) -> list[str]:
    return [_opening(tag, **attributes), *("  " + line for line in lines), f"</{tag}>"]


class XML(PredictionOutput, name="weka.classifiers.evaluation.output.prediction.XML"):
    """Predictions as an XML document."""

    def text(self, header: Header, lines: Iterator[Line]) -> Iterator[str]:
        shown = [(j + 1, header.attributes[j]) for j in self.shown_columns(header)]
        describe = self._labels if header.class_attribute.is_nominal else self._values
        yield _PROLOGUE + _opening("predictions", version=_VERSION, name=header.relation) + "\n"
        for line in lines:
            values = [
                _element("attribute", text, index=number, name=each.name, type=each.type)
                for (number, each), text in zip(shown, line.attributes, strict=True)
            ]
            inside = describe(line) + (_block("attributes", values) if values else [])
            yield "".join(f"  {text}\n" for text in _block("prediction", inside, index=line.number))
        yield "</predictions>\n"

    def _values(self, line: Line) -> list[str]:
        # Weka leaves out the prediction of a row whose class is unknown.
        predicted = "?" if line.actual == "?" else line.predicted.replace("?", "NaN")
        texts = {"actual_value": line.actual, "predicted_value": predicted, "error": line.error}
        return [_element(tag, text) for tag, text in texts.items()]

    def _labels(self, line: Line) -> list[str]:
        parts = []
        for tag, text in (("actual_label", line.actual), ("predicted_label", line.predicted)):
            index, _, label = text.partition(":") if ":" in text else ("1", "", text)
            parts.append(_element(tag, label, index=index))
        parts.append(_element("error", "yes" if line.error else "no"))
        if not self.output_distribution:
            return [*parts, _element("prediction", line.shares[0])]
        shares = [
            _element("class_label", text[1:], index=number, predicted="yes")
            if text.startswith("*")
            else _element("class_label", text, index=number)
            for number, text in enumerate(line.shares, 1)
        ]
        return parts + _block("distribution", shares)
