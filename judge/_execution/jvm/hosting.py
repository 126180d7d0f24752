"""This module prepares a built program for `Host.java`, if it is one that can share a JVM."""

import re
import zipfile
from pathlib import Path

from propjudge._execution.build import BuildOptions, build
from propjudge._execution.cache import BuildCache
from propjudge._execution.compiling import CompileError, RunCompiler
from propjudge._execution.jvm.class_files import ClassFile
from propjudge._execution.languages import Language
from propjudge._execution.program import JvmHost, Program
from propjudge._execution.sources import from_text
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits
from propjudge._model.text import digest

_HOST = "propjudge/Host"
_REDIRECTED = {
    "java/lang/System.exit",
    *(f"java/io/FileDescriptor.{stream}" for stream in ("in", "out", "err")),
}
# These end the JVM, act when it ends, keep state that the host does not reset, or can see the host.
_UNSHAREABLE = re.compile(
    r"""java/lang/Runtime\.(exit|halt|addShutdownHook|exec|load)
    | java/lang/System\.(load|console|inheritedChannel|setSecurityManager)
    | java/lang/(ProcessBuilder|StackWalker|IO\.readln|foreign/|management/|ref/Cleaner)
    | java/lang/invoke/MethodHandles\. | java/lang/reflect/Method\.invoke | .*\.setAccessible
    | java/io/(File\.deleteOnExit|IO\.readln) | java/util/TimeZone\.setDefault | sun/ | jdk/""",
    re.VERBOSE,
)
_KOTLINS_OWN = ("kotlin/", "org/jetbrains/", "org/intellij/", "META-INF/")
# The optimizing compiler would only waste time on classes that are used once.
_FLAGS = ["-XX:TieredStopAtLevel=1"]


def host_for(
    program: Program, java: Language, cache: BuildCache, run_compiler: RunCompiler
) -> JvmHost | None:
    """Give None if the program needs a JVM of its own, or if the host cannot be built."""
    source = from_text(java, "Host.java", Path(__file__).with_name("Host.java").read_text())
    try:
        launch, path, main_class, classes = _taken_apart(program)
        edited = _edited(classes)
        host = build(source, BuildOptions(), Limits(), cache, run_compiler).folder
        folder = cache.obtain(digest(_HOST, *edited, *edited.values()), lambda: edited)
    except (ValueError, LookupError, OSError, zipfile.BadZipFile, CompileError, JudgeError):
        return None
    assert host
    start = [_HOST.replace("/", "."), str(folder / "classes"), main_class]
    return JvmHost([*launch, *_FLAGS, "-cp", f"{host}:{path}", *start], (host, folder))


def _taken_apart(program: Program) -> tuple[list[str], str, str, dict[str, bytes]]:
    """Give the start of its command, its class path, its main class and its own class files."""
    match program.command:
        case [*launch, "-cp", path, main_class] if Path(path) == program.folder:
            files = Path(path).rglob("*.class")
            classes = {str(file.relative_to(path)): file.read_bytes() for file in files}
            return launch, path, main_class, classes
        case [*launch, "-jar", path] if Path(path).parent == program.folder:
            return launch, path, *_in_jar(path)
    raise ValueError("its command is of an unknown form")


def _in_jar(path: str) -> tuple[str, dict[str, bytes]]:
    """Give the main class, and the program's own classes. All runs share Kotlin's library."""
    with zipfile.ZipFile(path) as jar:
        manifest = jar.read("META-INF/MANIFEST.MF").decode().replace("\r\n ", "")
        own = (name for name in jar.namelist() if not name.startswith(_KOTLINS_OWN))
        classes = {name: jar.read(name) for name in own if name.endswith(".class")}
    return "".join(re.findall(r"^Main-Class: (\S+)", manifest, re.MULTILINE)), classes


def _edited(classes: dict[str, bytes]) -> dict[str, bytes]:
    """Give each class under its binary name, or raise ValueError if one cannot share a JVM."""
    edited = {}
    for path, code in sorted(classes.items()):
        file = ClassFile(code)
        # A finalizer might run during a later case.
        if "finalize" in file.texts or any(map(_UNSHAREABLE.match, file.members.values())):
            raise ValueError(f"{path} needs a JVM of its own")
        name = path.removesuffix(".class").replace("/", ".")
        edited[f"classes/{name}"] = file.redirected(_REDIRECTED, _HOST)
    return edited
