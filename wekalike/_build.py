"""The build step that compiles the kernels: every module that has a `.pxd` file beside it.

They share one copy of Cython's support code, which makes an install three times as quick.
Without a C compiler the build still succeeds, and the same modules run as plain Python.
"""

import os
from functools import partial
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension
from setuptools.command.build_ext import build_ext

SUPPORT = "wekalike._cython_support"
# With shared support code, Cython 3.3 leaves out a macro that bytearray.append needs.
SELF_CONTAINED = {"wekalike.io._spell"}
# Fused multiply-add would change digits. Microsoft's compiler leaves it off by itself.
FLAGS = (
    []
    if os.name == "nt"
    else ["-O3", "-g0", "-ffp-contract=off", "-Werror=implicit-function-declaration"]
)


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        kernels = (path.with_suffix("") for path in sorted(Path("wekalike").rglob("*.pxd")))
        sources = {SUPPORT: []} | {".".join(path.parts): [f"{path}.py"] for path in kernels}
        self.distribution.ext_modules = [
            Extension(name, files, extra_compile_args=FLAGS, optional=True)
            for name, files in sources.items()
        ]
        self.parallel = os.cpu_count()
        super().finalize_options()

    def build_extensions(self) -> None:
        folder = Path(self.build_temp)
        folder.mkdir(parents=True, exist_ok=True)
        self.extensions[0].sources = [str(folder / "_cython_support.c")]
        translate = partial(cythonize, build_dir=str(folder), nthreads=self.parallel, quiet=True)
        sharing = [each for each in self.extensions if each.name not in SELF_CONTAINED]
        translated = translate(sharing, shared_utility_qualified_name=SUPPORT)
        translated += translate([each for each in self.extensions if each not in sharing])
        sources = {each.name: each.sources for each in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
        super().build_extensions()
