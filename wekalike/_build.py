"""The build: setuptools, and a step that compiles each module with a `.pxd` file beside it.

These kernels share one copy of Cython's support code, which makes an install three times as
quick. Where there is no C compiler, the build asks for the `ziglang` package, which holds one.
If that fails too, or WEKALIKE_PURE_PYTHON is set, the same modules run as plain Python.
"""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, build_meta, errors
from setuptools.build_meta import *  # noqa: F403
from setuptools.command.build_ext import build_ext

SUPPORT = "wekalike._cython_support"
# Fused multiply-add would change digits. Microsoft's compiler leaves it off by itself.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-Werror=implicit-function-declaration"]
# Those that ziglang has wheels for. To ask for it elsewhere would end the install.
ZIG_SYSTEMS = {"linux", "darwin", "win32"}
ZIG_MACHINES = {"x86_64", "amd64", "aarch64", "arm64"}
# Windows cannot wait for more processes at once.
MOST_WORKERS = 61
# The folder of a Windows Python, to build its wheel on another system, as `.ci/wheels` does.
FOR_WINDOWS = os.environ.get("WEKALIKE_FOR_WINDOWS")


def get_requires_for_build_wheel(config_settings: dict[str, str] | None = None) -> list[str]:
    zig = ["ziglang~=0.17.1"] if needs_zig() else []
    return [*build_meta.get_requires_for_build_wheel(config_settings), *zig]


get_requires_for_build_editable = get_requires_for_build_wheel


def is_pure() -> bool:
    return bool(os.environ.get("WEKALIKE_PURE_PYTHON"))


@cache
def needs_zig() -> bool:
    is_known = sys.platform in ZIG_SYSTEMS and platform.machine().lower() in ZIG_MACHINES
    return bool(FOR_WINDOWS) or (is_known and not is_pure() and not has_compiler())


def has_compiler() -> bool:
    """Only a trial tells: a Mac has a `cc` even before its developer tools are installed."""
    from distutils import ccompiler
    from distutils.sysconfig import customize_compiler

    compiler = ccompiler.new_compiler()
    customize_compiler(compiler)
    with tempfile.TemporaryDirectory() as folder:
        (trial := Path(folder, "trial.c")).write_text("#include <math.h>\n")
        try:
            compiler.compile([str(trial)], output_dir=folder)
        except (errors.CCompilerError, errors.BaseError, OSError):
            return False
    return True


def zig_flags() -> list[str]:
    """What setuptools would tell this system's compiler. Any processor of its kind will do."""
    flags = ["-shared", "-s", "-w", "-fwrapv", "-DNDEBUG", "-mcpu=baseline", *FLAGS]
    if FOR_WINDOWS or sys.platform == "win32":
        home = Path(FOR_WINDOWS or sys.base_prefix)
        library = f"python{sys.version_info.major}{sys.version_info.minor}"
        flags += ["-target", "x86_64-windows-gnu"] if FOR_WINDOWS else []
        return [*flags, "-DMS_WIN64", f"-I{home / 'include'}", f"-L{home / 'libs'}", f"-l{library}"]
    linking = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-lm"]
    return [*flags, "-fPIC", f"-I{sysconfig.get_path('include')}", *linking]


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        kernels = (path.with_suffix("") for path in sorted(Path("wekalike").rglob("*.pxd")))
        sources = {SUPPORT: []} | {".".join(path.parts): [f"{path}.py"] for path in kernels}
        flags = [] if sys.platform == "win32" else FLAGS
        self.distribution.ext_modules = [
            Extension(name, files, extra_compile_args=flags, optional=True)
            for name, files in sources.items()
        ]
        self.parallel = min(os.cpu_count() or 1, MOST_WORKERS)
        super().finalize_options()

    def build_extensions(self) -> None:
        if not is_pure():
            self.translate()
            super().build_extensions()

    def translate(self) -> None:
        folder = Path(self.build_temp)
        folder.mkdir(parents=True, exist_ok=True)
        self.extensions[0].sources = [str(folder / "_cython_support.c")]
        translated = cythonize(
            self.extensions,
            build_dir=str(folder),
            nthreads=self.parallel,
            quiet=True,
            shared_utility_qualified_name=SUPPORT,
        )
        sources = {each.name: each.sources for each in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]

    def build_extension(self, extension: Extension) -> None:
        if not needs_zig():
            super().build_extension(extension)
            return
        # Zig leaves more files beside the one it makes, and they do not belong in the wheel.
        target = Path(self.get_ext_fullpath(extension.name))
        made = Path(self.build_temp, extension.name + target.suffix)
        command = [sys.executable, "-m", "ziglang", "cc", *extension.sources, "-o", str(made)]
        if subprocess.run([*command, *zig_flags()]).returncode:
            raise errors.CompileError(f"ziglang could not compile {extension.name}")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(made, target)
