"""The stemmer of J. B. Lovins, "Development of a stemming algorithm" (1968)."""

import re
from functools import cache

from wekalike.filters.text.stemmers import Stemmer

# The paper's conditions: how the stem must end, and the endings that may then be removed.
_ENDINGS = {
    "..": """
        arizability antialness arisations arizations entialness antaneous antiality arisation
        arization ativeness entations entiality entialize entiation ionalness
        istically itousness izability izational ableness arizable entation entially eousness
        ibleness icalness ionalism ionality ionalize iousness izations lessness ability aically
        alities aristic arizing ateness atingly atively ativism encible entally entials entiate
        entness fulness ibility icalism icalist icality icalize icianry ination ingness ionally
        isation ishness istical iteness iveness ivistic ivities izement oidally ousness aceous
        alness ancial ancies ariser arized arizer atable atives efully encies encing ential
        entist eously ialist iality ialize ically icance icians icists ifully ionals ioning
        ionist iously istics lessly nesses oidism acies acity aical alist ality alize arial aries
        arily arize aroid ately ative ators atory ehood eless elily ement enced ences ental ently
        fully ially icant ician icide icism icist icity iedly ihood inate iness ional ioned ished
        istic ities itous ively ivity oidal oides otide ously able ably aric ates ator eful eity
        ence ency eous hood ials ians ible ibly ical iers iful ious ists less lily ness ogen ward
        wise yish acy aic ata ate ese ful ial ian ics ied ier ily ist ity ium ive oid ous ae ia
        ic is 's s' a e i o""",
    "...": """
        alistically izationally ationally alistic ational acious ancing ations aging alism anced
        ances arity ation ingly ages ally ance ancy ants atic ions isms ying age ant ism as
        ly y""",
    "....": "allically enting antic ented ent ish",
    ".....": "ionate",
    ".[^e]": "eableness ariness elihood ature ed es ely ery ene eness ening edly ened enly izable",
    "..[^e]": "ization izers izing ized izer ary ize en",
    "..f": "ication action",
    "(.t|ll)": "itic",
    ".[^oe]": "ating idine ated",
    ".[^ae]": "inism",
    "(..[li]|u.e)": "arly",
    "(.[^uxs]|os)": "ides ide",
    ".[^acem]": "ines ine",
    "([^s]..|....)": "ings ing",
    ".[li]": "ars",
    ".[^c]": "ies",
    "..[^ln]": "ion",
    ".[nr]": "one yl",
    "(dr|[^t]t)": "on",
    "(.s|[^o]t)": "or",
    ".[lmnr]": "um",
    ".c": "us",
    ".[^su]": "s",
    "(.[li]|u.e)": "ar",
    "in": "early ealy eal ear",
    ".[^f]": "eature",
    "(.[dflt]|ph|th|er|or|es)": "ite",
    "...(?<!met)(?<!ryst)": "allic als al",
    ".l": "inity",
}

# How the end of a stem is then respelt. Unlike the paper, Weka always respells -end and never
# -ent, and it does not know the ending -asion.
_RESPELLINGS = """
    iev:ief uct:uc umpt:um rpt:rb urs:ur istr:ister metr:meter olv:olut (?<![aoi])ul:l bex:bic
    dex:dic pex:pic tex:tic ax:ac ex:ec ix:ic lux:luc uad:uas vad:vas cid:cis lid:lis erid:eris
    pand:pans end:ens ond:ons lud:lus rud:rus (?<![pt])her:hes mit:mis
    ert:ers (?<!n)et:es yt:ys yz:ys"""


class _Rules:
    def __init__(self) -> None:
        self.conditions = {
            ending: re.compile(f"{condition}$")
            for condition, endings in _ENDINGS.items()
            for ending in endings.split()
        }
        patterns, self.spellings = zip(
            *(rule.split(":") for rule in _RESPELLINGS.split()), strict=True
        )
        self.respelt = re.compile("(?:" + "|".join(f"({each})" for each in patterns) + ")$")

    def stem(self, word: str) -> str:
        if len(word) <= 2:
            return word
        for cut in range(max(len(word) - 11, 2), len(word)):
            condition = self.conditions.get(word[cut:])
            if condition and condition.search(word, max(cut - 5, 0), cut):
                word = word[:cut]
                break
        if word[-1] == word[-2] and word[-1] in "bdglmnprst":
            word = word[:-1]
        if match := self.respelt.search(word, max(len(word) - 4, 0)):
            return word[: match.start()] + str(self.spellings[(match.lastindex or 0) - 1])
        return word


_rules = cache(_Rules)


class LovinsStemmer(Stemmer, name="weka.core.stemmers.LovinsStemmer"):
    """Put an English word in lower case, remove its longest known ending, and respell the stem."""

    def stem(self, word: str) -> str:
        return _rules().stem(word.lower())


class IteratedLovinsStemmer(LovinsStemmer, name="weka.core.stemmers.IteratedLovinsStemmer"):
    """Apply the Lovins stemmer again and again, until the word stops changing."""

    def stem(self, word: str) -> str:
        seen = set()
        while len(word) > 2 and word not in seen:
            seen.add(word)
            word = super().stem(word)
        return word
