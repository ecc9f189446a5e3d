"""The loan applicants of Agrawal, Imielinski and Swami (1993)."""

from typing import NamedTuple

from wekalike.core import option
from wekalike.data import Attribute
from wekalike.generators.base import Generated, RowGenerator, each_row
from wekalike.javacompat import Random, java_round

_LABELS = {"elevel": range(5), "car": range(1, 21), "zipcode": range(9), "group": range(2)}

# What group 0 has if under 40, under 60, or older. Money is in thousands. Of a pair of ranges,
# the first counts if the test that precedes it holds.
_SALARIES = (50, 100), (75, 125), (25, 75)
_EDUCATION = (0, 1), (1, 3), (2, 4)
_SALARIES_BY_EDUCATION = ((25, 75), (50, 100)), ((50, 100), (75, 125)), ((50, 100), (25, 75))
_LOANS_BY_SALARY = ((100, 300), (200, 400)), ((200, 400), (300, 500)), ((300, 500), (100, 300))


class _Person(NamedTuple):
    salary: float
    commission: float
    age: int
    elevel: int
    car: int
    zipcode: int
    hvalue: float
    hyears: int
    loan: float


class Agrawal(RowGenerator, name="weka.datagenerators.classifiers.classification.Agrawal"):
    """People who ask for a loan, in two groups by one of ten rules about age, pay and property."""

    function: int = option("-F", "The rule that sets the group.", default=1, min=1, max=10)
    balance_class: bool = option("-B", "Let the two groups take turns.", default=False)
    perturbation_fraction: float = option(
        "-P", "Move each number by up to this share of its range.", default=0.05, min=0, max=1
    )

    def build(self, random: Random) -> Generated:
        attributes = [
            Attribute.nominal(name, map(str, _LABELS[name])) if name in _LABELS else Attribute(name)
            for name in (*_Person._fields, "group")
        ]
        rows = self.blank_rows(len(attributes))
        for number, row in enumerate(each_row(rows)):
            while True:
                person = _person(random)
                group = 0 if _is_first_group(person, self.function) else 1
                if not self.balance_class or group == number % 2:
                    break
            if self.perturbation_fraction > 0:
                person = _perturbed(person, self.perturbation_fraction, random)
            row[:] = *person, group
        return Generated(self.table(attributes, rows))


def _person(random: Random) -> _Person:
    share, whole = random.next_double, random.next_int
    salary = 20000 + 130000 * share()
    commission = 0 if salary >= 75000 else 10000 + 65000 * share()
    age, elevel, car, zipcode = 20 + whole(61), whole(5), whole(20), whole(9)
    hvalue = (9 - zipcode) * 100000 * (0.5 + share())
    hyears, loan = 1 + whole(30), share() * 500000
    return _Person(salary, commission, age, elevel, car, zipcode, hvalue, hyears, loan)


def _within(value: float, ends: tuple[int, int], unit: int = 1000) -> bool:
    return ends[0] * unit <= value <= ends[1] * unit


def _is_first_group(person: _Person, function: int) -> bool:
    band = (person.age >= 40) + (person.age >= 60)
    match function:
        case 1:
            return band != 1
        case 2:
            return _within(person.salary, _SALARIES[band])
        case 3:
            return _within(person.elevel, _EDUCATION[band], unit=1)
        case 4:
            fails = not _is_first_group(person, 3)
            return _within(person.salary, _SALARIES_BY_EDUCATION[band][fails])
        case 5:
            return _within(person.loan, _LOANS_BY_SALARY[band][not _is_first_group(person, 2)])
        case 6:
            return _within(person.salary + person.commission, _SALARIES[band])
    return _disposable_income(person, function) > 0


def _disposable_income(person: _Person, function: int) -> float:
    income = 2 * (person.salary + person.commission) / 3
    if function == 7:
        return income - person.loan / 5 - 20000
    income -= 5000 * person.elevel
    if function == 8:
        return income - 20000
    if function == 9:
        return income - person.loan / 5 - 10000
    equity = person.hvalue * max(person.hyears - 20, 0) / 10
    return income + equity / 5 - 10000


def _perturbed(person: _Person, fraction: float, random: Random) -> _Person:
    def moved(value: float, low: int, high: int, width: int = 0) -> float:
        value += (width or high - low) * (2 * (random.next_double() - 0.5)) * fraction
        return low if value < low else high if value > high else value

    salary, commission, age, elevel, car, zipcode, hvalue, hyears, loan = person
    return _Person(
        moved(salary, 20000, 150000),
        commission and moved(commission, 10000, 75000),
        java_round(moved(age, 20, 80)),
        elevel,
        car,
        zipcode,
        # Weka caps a house at a tenth of the dearest, so most have this very value.
        moved(hvalue, 0, 135000, width=(9 - zipcode) * 100000),
        java_round(moved(hyears, 1, 30)),
        moved(loan, 0, 500000),
    )
