"""Writing XRFF, the XML form of ARFF."""

import re
from collections.abc import Iterator

from wekalike.core import option
from wekalike.data import Attribute, Instances
from wekalike.errors import DataError
from wekalike.io.cells import bare_text, written_rows
from wekalike.io.rows import RoundingSaver, number_text
from wekalike.io.savers import CLASS_HELP, CompressingSaver, with_chosen_class
from wekalike.io.source import shown
from wekalike.javacompat import java_double
from wekalike.javacompat.dates import ISO_PATTERN

# Weka complains of a file that does not declare its tags, and the settings that each may have.
_TAGS = {
    "dataset": "name",
    "header": "",
    "attributes": "",
    "attribute": "name type format class",
    "labels": "",
    "label": "xml:space",
    "metadata": "",
    "property": "name",
    "body": "",
    "instances": "",
    "instance": "type weight",
    "value": "index missing xml:space",
}
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;"}
    | {blank: f"&#{ord(blank)};" for blank in "\t\n\r"}
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STEP = "   "


class XRFFSaver(CompressingSaver, RoundingSaver, name="weka.core.converters.XRFFSaver"):
    """Writes an XRFF file: all that ARFF holds, as XML, and a mark on the class."""

    extensions = (".xrff", ".xrff.gz")
    class_index: str | None = option("-C", CLASS_HELP, default=None)

    def text(self, data: Instances) -> Iterator[str]:
        header = with_chosen_class(data, self.class_index).header
        yield f'<?xml version="1.0" encoding="utf-8"?>\n\n{_document_type()}\n'
        yield f'<dataset name="{_escaped(header.relation)}">\n{_STEP}<header>\n'
        yield from _attributes(header.attributes, header.class_index, _STEP * 2)
        yield f"{_STEP}</header>\n{_STEP}<body>\n"
        yield from self._rows(data, _STEP * 2)
        yield f"{_STEP}</body>\n</dataset>\n"

    def _rows(self, data: Instances, margin: str) -> Iterator[str]:
        inner = margin + _STEP
        yield f"{margin}<instances>\n"
        for cells, weight, sparse in written_rows(data):
            settings = ' type="sparse"' * sparse
            settings += f' weight="{number_text(weight, self.decimals)}"' * (weight != 1)
            values = (
                self._value(data.attributes[j], value, f' index="{j + 1}"' * sparse, inner + _STEP)
                for j, value in cells
            )
            yield f"{inner}<instance{settings}>\n{''.join(values)}{inner}</instance>\n"
        yield f"{margin}</instances>\n"

    def _value(self, attribute: Attribute, value: float, index: str, margin: str) -> str:
        if value != value:
            return f'{margin}<value{index} missing="yes"/>\n'
        if attribute.type == "relational":
            rows = "".join(self._rows(attribute.bags[int(value)], margin + _STEP))
            return f"{margin}<value{index}>\n{rows}{margin}</value>\n"
        return margin + _holding("value", bare_text(attribute, value, self.decimals), index)


def _document_type() -> str:
    lines = [f"<!ELEMENT {tag} ANY>" for tag in _TAGS]
    lines += [
        f"<!ATTLIST {tag} {name} {'(preserve)' if name == 'xml:space' else 'CDATA'} #IMPLIED>"
        for tag, names in _TAGS.items()
        for name in names.split()
    ]
    return "<!DOCTYPE dataset [\n" + "".join(f"{_STEP}{line}\n" for line in lines) + "]>\n"


def _attributes(
    attributes: tuple[Attribute, ...], target: int | None, margin: str
) -> Iterator[str]:
    inner = margin + _STEP
    yield f"{margin}<attributes>\n"
    for j, attribute in enumerate(attributes):
        settings = ' class="yes"' * (j == target)
        if attribute.type == "date":
            settings += f' format="{_escaped(attribute.date_format or ISO_PATTERN)}"'
        start = f'<attribute{settings} name="{_escaped(attribute.name)}" type="{attribute.type}"'
        inside = "".join(_details(attribute, inner + _STEP))
        yield f"{inner}{start}>\n{inside}{inner}</attribute>\n" if inside else f"{inner}{start}/>\n"
    yield f"{margin}</attributes>\n"


def _details(attribute: Attribute, margin: str) -> Iterator[str]:
    if attribute.is_nominal:
        labels = (margin + _STEP + _holding("label", label) for label in attribute.labels)
        yield f"{margin}<labels>\n{''.join(labels)}{margin}</labels>\n"
    if attribute.weight != 1:
        weight = _holding("property", java_double(attribute.weight), ' name="weight"')
        yield f"{margin}<metadata>\n{margin}{_STEP}{weight}{margin}</metadata>\n"
    if attribute.inner:
        yield from _attributes(attribute.inner, None, margin)


def _holding(tag: str, text: str, settings: str = "") -> str:
    """An element with its text. A reader trims the text, unless it is told not to."""
    settings += ' xml:space="preserve"' * (text != text.strip(" \t\n\r"))
    return f"<{tag}{settings}>{_escaped(text)}</{tag}>\n"


def _escaped(text: str) -> str:
    if _NOT_XML.search(text):
        raise DataError(f"XML cannot hold the control character in {shown(text)}. Write ARFF.")
    return text.translate(_ESCAPES)
