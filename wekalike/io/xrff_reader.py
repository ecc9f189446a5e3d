"""Reading XRFF, the XML form of ARFF."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from wekalike import limits
from wekalike.data import Instances
from wekalike.io.rows import arff_word
from wekalike.io.source import BAD_BYTE, NOT_UTF8, Source, shown
from wekalike.io.translated import (
    Line,
    TextLoader,
    declaration,
    index_fault,
    length_fault,
    read_translated,
    row,
)

_JAVA_BLANKS = "".join(map(chr, range(33)))


class XRFFLoader(TextLoader, name="weka.core.converters.XRFFLoader"):
    """Reads an XRFF file, plain or gzipped. The attribute that it marks is the class."""

    extensions = (".xrff", ".xrff.gz")

    def read(self, source: Source) -> Instances:
        translator = _Translator(source)
        return read_translated(source, translator.lines()).with_class(translator.class_index)


@dataclass(slots=True)
class _Element:
    tag: str
    settings: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        text = "".join(self.pieces)
        return text if self.settings.get("xml:space") == "preserve" else text.strip(_JAVA_BLANKS)

    def below(self, group: str, tag: str) -> list["_Element"]:
        """The elements `tag` inside the children `group`."""
        groups = (each for each in self.children if each.tag == group)
        return [each for parent in groups for each in parent.children if each.tag == tag]

    def says(self, name: str, value: str) -> bool:
        return self.settings.get(name, "").lower() == value


class _Parser:
    """Gives the root, the header and then each row, so that no tree of the whole file is built."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._open: list[_Element] = []
        self._ready: list[_Element] = []
        self._expat = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._open[-1].pieces.append(text)
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._entity

    def elements(self) -> Iterator[_Element]:
        try:
            for first, block in self._source.blocks():
                if bad := BAD_BYTE.search(block):
                    raise self._source.fault(first + block.count("\n", 0, bad.start()), NOT_UTF8)
                if first == 1:
                    block = _declaration_first(block)
                self._expat.Parse(block)
                yield from self._ready
                self._ready.clear()
            self._expat.Parse("", True)
        except expat.ExpatError as error:
            cause = f"the XML is broken ({expat.ErrorString(error.code)})"
            cure = "Check that each tag is closed, and write & as &amp; and < as &lt;"
            raise self._source.fault(error.lineno, f"{cause}. {cure}") from None
        yield from self._ready

    def _start(self, tag: str, settings: dict[str, str]) -> None:
        element = _Element(tag, settings, self._expat.CurrentLineNumber)
        if not self._open:
            self._ready.append(element)
        self._open.append(element)
        # A bag nests three tags deep.
        if len(self._open) > 8:
            limits.RELATIONAL_DEPTH.check(len(self._open) // 3 - 3, self._source.name)

    def _end(self, tag: str) -> None:
        element, depth = self._open.pop(), len(self._open)
        in_body = depth > 1 and self._open[1].tag == "body"
        if (depth == 1 and tag == "header") or (depth == 3 and in_body):
            self._ready.append(element)
            self._open[-1].pieces.clear()
        elif depth == 2 and in_body and tag != "instances":
            raise self._source.fault(element.line, f"expected <instances>, but found <{tag}>")
        elif depth == 1 and tag != "body":
            raise self._source.fault(element.line, f"expected <header> or <body>, not <{tag}>")
        elif depth:
            self._open[-1].children.append(element)

    def _entity(self, name: str, *_: object) -> NoReturn:
        cause = f"the entity {shown(name)} is not read. Write its text in its place"
        raise self._source.fault(self._expat.CurrentLineNumber, cause)


def _declaration_first(block: str) -> str:
    """XML allows no blank line before its declaration, so move any to just after it."""
    text = block.lstrip()
    return text.replace("?>", "?>" + block[: -len(text)], 1) if text[:5] == "<?xml" else block


class _Translator:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.class_index: int | None = None
        self._inner: dict[int, list[_Element]] = {}

    def lines(self) -> Iterator[Line]:
        elements = _Parser(self._source).elements()
        root = next(elements)
        if root.tag != "dataset":
            self._refuse(root, f"an XRFF file starts with <dataset>, not <{root.tag}>")
        header = next(elements, root)
        attributes = header.below("attributes", "attribute")
        if not attributes:
            self._refuse(header, "expected a <header> that holds <attributes>, each an <attribute>")
        marked = [j for j, each in enumerate(attributes) if each.says("class", "yes")]
        self.class_index = marked[-1] if marked else None
        yield root.line, f"@relation {arff_word(root.settings.get('name', ''))}"
        for attribute in attributes:
            yield from self._declared(attribute)
        yield header.line, "@data"
        for element in elements:
            yield element.line, self._row(element, attributes)

    def _declared(self, element: _Element) -> Iterator[Line]:
        if not {"name", "type"} <= element.settings.keys():
            self._refuse(element, 'an <attribute> needs a name and a type, as in type="numeric"')
        name, kind = element.settings["name"], element.settings["type"].lower()
        labels = (label.text for label in element.below("labels", "label"))
        facts = {each.settings.get("name"): each for each in element.below("metadata", "property")}
        weight = facts["weight"].text if "weight" in facts else "1"
        pattern = element.settings.get("format", "")
        yield element.line, declaration(name, kind, labels, pattern, weight)
        if kind == "relational":
            self._inner[id(element)] = element.below("attributes", "attribute")
            for inner in self._inner[id(element)]:
                yield from self._declared(inner)
            yield element.line, f"@end {arff_word(name)}"

    def _row(self, element: _Element, attributes: list[_Element]) -> str:
        if element.tag != "instance":
            self._refuse(element, f"expected <instance>, but found <{element.tag}>")
        values, weight = element.children, element.settings.get("weight", "1")
        if not element.says("type", "sparse"):
            if len(values) != len(attributes):
                fault = length_fault(len(values), len(attributes))
                self._refuse(element, f'{fault}. Write a missing value as <value missing="yes"/>')
            return row(list(map(self._cell, values, attributes)), weight)
        cells = []
        for value in values:
            index = value.settings.get("index", "")
            if wrong := index_fault(index, 1, len(attributes)):
                self._refuse(value, wrong)
            cells.append((int(index) - 1, self._cell(value, attributes[int(index) - 1])))
        return row([f"{j} {text}" for j, text in sorted(cells)], weight, sparse=True)

    def _cell(self, value: _Element, attribute: _Element) -> str:
        if value.tag != "value":
            self._refuse(value, f"expected <value>, but found <{value.tag}>")
        if value.says("missing", "yes"):
            return "?"
        if (inner := self._inner.get(id(attribute))) is None:
            if value.children:
                self._refuse(value, "a value holds a tag. Write < as &lt;")
            return arff_word(value.text)
        bag = (self._row(each, inner) for group in value.children for each in group.children)
        return arff_word("\n".join(bag))

    def _refuse(self, element: _Element, cause: str) -> NoReturn:
        raise self._source.fault(element.line, cause)
