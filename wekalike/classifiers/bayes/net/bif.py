"""Networks to and from XML BIF 0.3, the interchange format for Bayesian networks."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

import numpy as np

from wekalike import limits
from wekalike.classifiers.bayes.net.structure import Network, Structure
from wekalike.classifiers.bayes.search.graph import Graph
from wekalike.data import Attribute, Floats, Header
from wekalike.errors import FileError, WekalikeError, did_you_mean
from wekalike.javacompat import java_double, quote

_DTD = """<!-- DTD for the XMLBIF 0.3 format -->
<!DOCTYPE BIF [
\t<!ELEMENT BIF ( NETWORK )*>
\t      <!ATTLIST BIF VERSION CDATA #REQUIRED>
\t<!ELEMENT NETWORK ( NAME, ( PROPERTY | VARIABLE | DEFINITION )* )>
\t<!ELEMENT NAME (#PCDATA)>
\t<!ELEMENT VARIABLE ( NAME, ( OUTCOME |  PROPERTY )* ) >
\t      <!ATTLIST VARIABLE TYPE (nature|decision|utility) "nature">
\t<!ELEMENT OUTCOME (#PCDATA)>
\t<!ELEMENT DEFINITION ( FOR | GIVEN | TABLE | PROPERTY )* >
\t<!ELEMENT FOR (#PCDATA)>
\t<!ELEMENT GIVEN (#PCDATA)>
\t<!ELEMENT TABLE (#PCDATA)>
\t<!ELEMENT PROPERTY (#PCDATA)>
]>


"""
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;"})
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def bif_text(network: Network, *, dtd: bool) -> str:
    """The network as Weka's `-g` prints it, which is with the DTD."""
    header = network.nodes
    lines = ['<BIF VERSION="0.3">', "<NETWORK>", _element("NAME", header.relation)]
    for attribute in header.attributes:
        lines += ['<VARIABLE TYPE="nature">', _element("NAME", attribute.name)]
        lines += [*(_element("OUTCOME", label) for label in attribute.labels), "</VARIABLE>"]
    for node, parents in enumerate(network.structure.parents):
        lines += ["<DEFINITION>", _element("FOR", header.names[node])]
        lines += [*(_element("GIVEN", header.names[parent]) for parent in parents), "<TABLE>"]
        lines += [*_rows(network.tables[node]), "</TABLE>", "</DEFINITION>"]
    start = '<?xml version="1.0"?>\n' + (_DTD if dtd else "")
    return start + "\n".join(lines) + "\n</NETWORK>\n</BIF>\n"


def _spelled(text: str) -> str:
    """A name as Weka writes it: quoted as in ARFF. XML cannot hold control characters."""
    return _NOT_XML.sub(lambda match: f"\\u{ord(match[0]):04X}", quote(text))


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{_spelled(text).translate(_ENTITIES)}</{tag}>"


def _rows(table: Floats) -> Iterator[str]:
    texts = {share: f"{java_double(share)} " for share in np.unique(table).tolist()}
    return ("".join(map(texts.__getitem__, row)) for row in table.tolist())


@dataclass
class _Block:
    """A VARIABLE or a DEFINITION: the line it starts on, and the texts inside it by tag."""

    line: int
    texts: dict[str, list[str]] = field(default_factory=dict)

    def all(self, tag: str) -> list[str]:
        return self.texts.get(tag, [])


def read_bif(path: str, names: Sequence[str]) -> Network:
    """The network of a file over the attributes `names`, with its nodes in that order."""
    return _Reader(path).network(names)


class _Reader:
    """Expat fetches nothing, and a file that declares an entity is refused before any use."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.blocks: dict[str, dict[str, _Block]] = {"VARIABLE": {}, "DEFINITION": {}}
        self.block: _Block | None = None
        self.text: list[str] = []
        self.parser = parser = expat.ParserCreate()
        parser.specified_attributes = parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        try:
            with open(path, "rb") as file:
                limits.TEXT_BYTES.check(os.fstat(file.fileno()).st_size, path)
                content = file.read()
            # A pasted file may start with blank lines, which XML allows only after its first tag.
            parser.Parse(re.sub(rb"\A(\s+)(<\?xml[^>]*>)", rb"\2\1", content), True)
        except OSError as error:
            raise FileError(f"Cannot read the network {path}: {error.strerror}.") from None
        except WekalikeError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            cause = str(error).partition(": line")[0]
            self._refuse(
                parser.CurrentLineNumber,
                f"this is not XML ({cause}). Give an XML BIF file in UTF-8, as BayesNet -g prints",
            )

    def _refuse(self, line: int, cause: str) -> NoReturn:
        raise FileError(f"{self.path}, line {line}: {cause}.")

    def _refuse_entity(self, name: str, *_: object) -> None:
        line = self.parser.CurrentLineNumber
        self._refuse(line, f"the entity '{name}' is not expanded. Write its text in its place")

    def _start(self, tag: str, attributes: object) -> None:
        self.text.clear()
        if tag.upper() in self.blocks:
            self.block = _Block(self.parser.CurrentLineNumber)

    def _end(self, tag: str) -> None:
        tag, block = tag.upper(), self.block
        if block and tag in self.blocks:
            key = "NAME" if tag == "VARIABLE" else "FOR"
            if len(block.all(key)) != 1:
                self._refuse(block.line, f"a {tag} needs exactly one {key}")
            if self.blocks[tag].setdefault(block.all(key)[0], block) is not block:
                self._refuse(block.line, f"'{block.all(key)[0]}' has a second {tag}. Remove one")
            self.block = None
        elif block:
            block.texts.setdefault(tag, []).append("".join(self.text).strip())
        self.text.clear()

    def network(self, names: Sequence[str]) -> Network:
        nodes = {self._find(name): node for node, name in enumerate(names)}
        for name, block in self.blocks["DEFINITION"].items():
            if name not in self.blocks["VARIABLE"]:
                self._refuse(block.line, f"'{name}' has a DEFINITION but no VARIABLE")
        if len(nodes) < len(names):
            raise FileError(f"{self.path} has one variable for two attributes. Rename one.")
        attributes = tuple(map(self._attribute, nodes, names))
        definitions = [self.blocks["DEFINITION"].get(name, _Block(0)) for name in nodes]
        graph = Graph(self._parents(block, nodes) for block in definitions)
        if stuck := set(range(len(names))).difference(graph.order()):
            node = min(stuck)
            self._refuse(definitions[node].line, f"the arcs into '{names[node]}' come from a cycle")
        tables = []
        if all(any(block.all("TABLE")) for block in definitions):
            sizes = [len(attribute.labels) for attribute in attributes]
            for block, parents, size in zip(definitions, graph.parents, sizes, strict=True):
                tables.append(self._table(block, math.prod(sizes[p] for p in parents), size))
        return Network(Header("", attributes), Structure(graph.parents), tuple(tables))

    def _find(self, name: str) -> str:
        """How the file spells an attribute's name."""
        variables = self.blocks["VARIABLE"]
        if not variables:
            raise FileError(f"{self.path} has no VARIABLE. Is it an XML BIF file?")
        for spelling in (_spelled(name), name):
            if spelling in variables:
                return spelling
        alike = [each for each in variables if each.casefold() == name.casefold()]
        if len(alike) == 1:
            return alike[0]
        raise FileError(
            f"{self.path} has no variable for the attribute '{name}'."
            + (did_you_mean(name, variables) or " Add one, or remove the attribute.")
        )

    def _attribute(self, spelling: str, name: str) -> Attribute:
        block = self.blocks["VARIABLE"][spelling]
        if len(set(block.all("OUTCOME"))) < len(block.all("OUTCOME")):
            self._refuse(block.line, f"'{spelling}' has an OUTCOME twice. Remove one")
        return Attribute.nominal(name, block.all("OUTCOME"))

    def _parents(self, block: _Block, nodes: dict[str, int]) -> list[int]:
        given = block.all("GIVEN")
        for name in given:
            if name not in nodes:
                self._refuse(block.line, f"the parent '{name}' is not an attribute of the data")
        if len(set(given)) < len(given):
            self._refuse(block.line, "a parent is GIVEN twice. Remove one")
        return [nodes[name] for name in given]

    def _table(self, block: _Block, rows: int, size: int) -> Floats:
        try:
            table = np.array(" ".join(block.all("TABLE")).split(), dtype=float).reshape(rows, size)
            valid = 0 <= table.min() <= table.max() <= 1
        except ValueError:
            valid = False
        if not valid:
            self._refuse(
                block.line,
                f"the TABLE of '{block.all('FOR')[0]}' must hold {rows} x {size} probabilities, "
                "with decimal points and with spaces between them",
            )
        return table
