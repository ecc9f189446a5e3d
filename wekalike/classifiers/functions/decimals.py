"""The option that the linear models share for printing their coefficients."""

from wekalike.core import option


def coefficient_decimals() -> int:
    """Four by default, yet printed back unless it is the usual two, as in Weka."""
    return option(
        "-num-decimal-places",
        "Decimals in the printed model.",
        default=4,
        min=0,
        max=100,
        when=lambda scheme: scheme.num_decimal_places != 2,
    )
