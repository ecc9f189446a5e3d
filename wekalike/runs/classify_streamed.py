"""A classifier's run on files that may be larger than memory, which are read in blocks."""

import pickle
import time
import weakref
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import IO, TYPE_CHECKING

from wekalike.core import Fitted, Updateable
from wekalike.data import Floats, Header, Instances
from wekalike.data.blocks import in_portions
from wekalike.evaluation.listings import Line, PredictionOutput
from wekalike.evaluation.protocols import class_prior, evaluate
from wekalike.io.savers import with_chosen_class
from wekalike.monitor import report_progress
from wekalike.runs.classify_result import ClassifyResult, Mode, Outcome
from wekalike.runs.data_files import Source, input_blocks, is_file, more_blocks

if TYPE_CHECKING:
    from wekalike.evaluation.running import ClassTotals
    from wekalike.runs.classify import ClassifyRun


class _Blocks:
    """A file's `first` block, and whether there are more. A pipe's can be kept for a later pass."""

    def __init__(self, read: Callable[[], Iterator[Instances]], *, keep: bool) -> None:
        self._read, blocks = read, read()
        self.first, second = next(blocks), next(blocks, None)
        self.is_whole = second is None
        self._unread = None if second is None else chain([second], blocks)
        self._kept: IO[bytes] | None = None
        if keep and not self.is_whole:
            import tempfile  # Slow to import, and seldom needed.

            self._kept = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._kept.close)

    def each(self, doing: str) -> Iterator[Instances]:
        rows = 0
        for block in self._each():
            yield block
            rows += len(block)
            report_progress(f"{doing}: {rows:,} rows")

    def _each(self) -> Iterator[Instances]:
        unread, self._unread = self._unread, None
        if unread is not None:
            yield self.first
            for block in unread:
                if self._kept:
                    pickle.dump(block, self._kept, pickle.HIGHEST_PROTOCOL)
                yield block
        elif self._kept:
            yield self.first
            end = self._kept.seek(0, 2)
            self._kept.seek(0)
            while self._kept.tell() < end:
                # This process wrote the file, which has no name by which another could.
                yield pickle.load(self._kept)
        else:
            yield from [self.first] if self.is_whole else self._read()


class StreamedResult(ClassifyResult):
    """Its `train` and `test` are only the first blocks of their files, if those have several."""

    def __init__(self, run: "ClassifyRun") -> None:
        self._training: _Blocks | None = None
        self._testing: _Blocks | None = None
        self._totals: ClassTotals | None = None
        super().__init__(run)

    @cached_property
    def train(self) -> Instances | None:
        run, source = self.run, self.run.train
        goes_on = isinstance(self.scheme, Updateable) and not run.batch_training
        one_model = self.mode in ("training data", "test data")
        if not (isinstance(source, str) and goes_on and one_model and self._scores_blocks):
            return super().train

        def read() -> Iterator[Instances]:
            if run.load is not None:
                return self._fitting_blocks(source, self.fitted.header)
            return (with_chosen_class(block, run.class_index) for block in input_blocks(source))

        again = not run.no_training_figures or (run.listing() is not None and run.test is None)
        self._training = _Blocks(read, keep=again and not is_file(source))
        return self._training.first

    @cached_property
    def test(self) -> Instances | None:
        source, listing = self.run.test, self.run.listing()
        if not (isinstance(source, str) and self._scores_blocks):
            return super().test
        twice = listing is not None and listing.output_file and not listing.suppress_output
        keep = bool(twice) and not is_file(source)
        self._testing = _Blocks(lambda: self._fitting_blocks(source, self.header), keep=keep)
        return self._testing.first

    @property
    def _scores_blocks(self) -> bool:
        return self.scheme.supports().row_independent

    def _fitting_blocks(self, source: Source, header: Header) -> Iterator[Instances]:
        return (self._checked(block, source, header) for block in more_blocks(source, header))

    def _training_rows(self) -> Iterator[Instances]:
        if self._training is None or self._training.is_whole:
            return super()._training_rows()
        from wekalike.evaluation.running import ClassTotals

        self._totals = ClassTotals()
        return self._totals.passing(self._training.each("Training"))

    def _prior(self, fitted: Fitted) -> Floats | None:
        if self._totals:
            return self._totals.prior()
        return None if self.train is None else class_prior(fitted.aligned(self.train))

    def _blocks_of(self, mode: Mode) -> _Blocks | None:
        """The blocks that a way of testing reads, if either file has more than one."""
        blocks = self._training if mode == "training data" else self._testing
        files = (each for each in (self._training, blocks) if each)
        return blocks if any(not each.is_whole for each in files) else None

    def _on_file(self, mode: Mode, data: Instances) -> Outcome:
        if (blocks := self._blocks_of(mode)) is None:
            return super()._on_file(mode, data)
        from wekalike.evaluation.running import evaluate_blocks

        fitted, start = self.fitted, time.perf_counter()
        rows, layout = blocks.each(f"Testing on the {mode}"), self.run.layout()
        evaluation = evaluate_blocks(fitted, rows, self._prior(fitted), self.costs, layout)
        return Outcome(mode, evaluation, data, time.perf_counter() - start, [])

    def listed(self, listing: PredictionOutput) -> Iterator[str]:
        if (blocks := self._blocks_of(self.mode)) is None:
            return super().listed(listing)
        return listing.text(self.header, self._lines(listing, self.fitted, blocks))

    def _lines(self, listing: PredictionOutput, fitted: Fitted, blocks: _Blocks) -> Iterator[Line]:
        before = 0
        for block in in_portions(blocks.each("Listing"), self.header.num_classes):
            yield from listing.lines(evaluate(fitted, block), block, before)
            before += len(block)
