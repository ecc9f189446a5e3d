"""RenameRelation: a new name for the data set."""

from wekalike.core import Filter, PassThrough, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.filters.ranges import regular_expression
from wekalike.javacompat.text import replaced, unknown_group


class RenameRelation(Filter, name="weka.filters.RenameRelation"):
    """Change the name of the relation. Unlike other filters, it does not add itself to that."""

    row_by_row = True

    mod_type: str = option(
        "-mod-type",
        "Whether the text replaces the name, precedes it, follows it, or replaces a match in it.",
        default="REPLACE",
        choices=("REPLACE", "PREPEND", "APPEND", "REGEX"),
    )
    modification_text: str = option(
        "-modify", "The text; under REGEX, $1 is the first group.", default="change me"
    )
    regex_match: str = option(
        "-find", "Under REGEX, the expression.", default=r"([\s\S]+)", convert=regular_expression
    )
    replace_all: bool = option("-replace-all", "Under REGEX, replace every match.", default=False)

    def validate(self) -> None:
        group = unknown_group(self.regex_match, self.modification_text)
        if group and self.mod_type == "REGEX":
            raise OptionError(f"RenameRelation: -find has no group {group}.")

    def relation_suffix(self) -> str:
        return ""

    def build(self, data: Instances) -> tuple[PassThrough, Instances]:
        old, text = data.header.relation, self.modification_text
        if self.mod_type == "REGEX":
            new = replaced(self.regex_match, text, old, 0 if self.replace_all else 1)
        else:
            new = {"REPLACE": text, "PREPEND": text + old, "APPEND": old + text}[self.mod_type]
        return PassThrough(), data.with_relation(new)
