"""libroofline through ctypes: one query in, one answer out."""

from __future__ import annotations

import ctypes
import logging
import os
import sys
import warnings
import weakref
from collections.abc import Generator, Iterable
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_size_t, c_void_p, py_object
from typing import Any

PACKAGE = os.path.dirname(os.path.abspath(__file__))
COMMANDS = ("analyze", "compare", "rank", "devices", "probe", "run", "plot")


class RooflineError(Exception):
    """Its text is the command's message."""


class UsageError(RooflineError, ValueError):
    """The arguments do not go together."""


class InputError(RooflineError, ValueError):
    """A file, a name or a value is wrong, or past a limit."""


class UnsupportedError(RooflineError):
    """The device or the machine cannot do it."""


class RooflineWarning(UserWarning):
    """The answer may be wrong or incomplete."""


ERRORS = (UsageError, InputError, UnsupportedError, RooflineError, RooflineError)  # by RooflineErrorCode

MessageFunction = ctypes.CFUNCTYPE(None, py_object, c_char_p)
StopFunction = ctypes.CFUNCTYPE(c_bool, py_object)

# The variable is for working on the binding without building a wheel.
PATH = os.environ.get("ROOFLINE_LIBRARY") or os.path.join(PACKAGE, "lib", "libroofline.so")
# Calls through `slow` release the GIL. The others keep it, since winning it back can take longer than they do.
slow, quick = ctypes.CDLL(PATH), ctypes.PyDLL(PATH)


def declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library["roofline_" + name]
    function.restype, function.argtypes = result, arguments
    return function


version = declare(quick, "version", c_char_p)
error_code = declare(quick, "error_code", c_int, c_void_p)
error_message = declare(quick, "error_message", c_char_p, c_void_p)
error_free = declare(quick, "error_free", None, c_void_p)
context_new = declare(quick, "context_new", c_void_p)
context_free = declare(quick, "context_free", None, c_void_p)
query_new = declare(quick, "query_new", c_void_p)
query_free = declare(quick, "query_free", None, c_void_p)
query_add = declare(quick, "query_add", None, c_void_p, c_char_p)
query_set = declare(quick, "query_set", None, c_void_p, c_char_p, c_char_p)
query_enable = declare(quick, "query_enable", None, c_void_p, c_char_p)
query_on_warning = declare(quick, "query_on_warning", None, c_void_p, MessageFunction, py_object)
query_on_note = declare(quick, "query_on_note", None, c_void_p, MessageFunction, py_object)
query_stop_when = declare(quick, "query_stop_when", None, c_void_p, StopFunction, py_object)
commands = {name: declare(slow, name, c_void_p, c_void_p, c_void_p, POINTER(c_void_p)) for name in COMMANDS}
answer_free = declare(quick, "answer_free", None, c_void_p)
answer_is_complete = declare(slow, "answer_is_complete", c_bool, c_void_p)
answer_text = declare(slow, "answer_text", c_void_p, c_void_p, c_char_p, POINTER(c_void_p))
answer_cases = declare(quick, "answer_cases", c_size_t, c_void_p)
answer_results = declare(slow, "answer_results", c_void_p, c_void_p, c_size_t, c_size_t, POINTER(c_void_p))
answer_count = declare(slow, "answer_count", c_size_t, c_void_p, c_char_p)
answer_string = declare(slow, "answer_string", c_char_p, c_void_p, c_char_p)
text_free = declare(quick, "text_free", None, c_void_p)

# ctypes drops what a callback raises, and a function in Python would raise a pending Ctrl-C before its first line.
# So the callbacks are built-in functions.
APPEND, NEXT = MessageFunction(list.append), StopFunction(next)


def watch_signals(caught: list[BaseException]) -> Generator[bool, None, None]:
    """Each resumption lets Python run its signal handlers, and yields whether one of them raised."""
    while True:
        try:
            yield False
        except GeneratorExit:
            return
        except BaseException as raised:
            caught.append(raised)
            yield True


def encode(text: str) -> bytes:
    if "\0" in text:
        raise InputError("text cannot hold a zero byte")
    return text.encode("utf-8", "surrogateescape")


def warn(message: str) -> None:
    """Blames the nearest caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RooflineWarning, stacklevel=level)


class Context:
    def __init__(self) -> None:
        self.pointer = context_new()
        weakref.finalize(self, context_free, self.pointer).atexit = False


context = Context()


def reload() -> None:
    """Forgets the devices and step kinds of your data folder, which are otherwise read only once."""
    global context
    context = Context()


def free_answer(pointer: int, owner: Context) -> None:
    """Takes the context only so that it outlives the answer."""
    answer_free(pointer)


class Handle:
    """An answer of the library. An option's value is None for a switch."""

    def __init__(self, command: str, words: Iterable[str], options: Iterable[tuple[str, str | None]]) -> None:
        self.warnings: list[bytes] = []
        self.notes: list[bytes] = []
        self.caught: list[BaseException] = []
        self.watcher = watch_signals(self.caught)
        next(self.watcher)
        owner, query, error = context, query_new(), c_void_p()
        try:
            self.fill(query, words, options)
            self.pointer = commands[command](owner.pointer, query, byref(error))
        finally:
            query_free(query)
        weakref.finalize(self, free_answer, self.pointer, owner).atexit = False
        self.conclude(error)

    def fill(self, query: int, words: Iterable[str], options: Iterable[tuple[str, str | None]]) -> None:
        for word in words:
            query_add(query, encode(word))
        for name, value in options:
            if value is None:
                query_enable(query, encode(name))
            else:
                query_set(query, encode(name), encode(value))
        query_on_warning(query, APPEND, self.warnings)
        query_on_note(query, APPEND, self.notes)
        query_stop_when(query, NEXT, self.watcher)

    def conclude(self, error: c_void_p) -> None:
        """Passes on what the last call said, and raises its error."""
        failure = ERRORS[error_code(error)](error_message(error).decode(errors="replace")) if error else None
        if error:
            error_free(error)
        if self.caught:
            raise self.caught.pop()
        while self.notes:
            logging.getLogger("roofline").info("%s", self.notes.pop(0).decode(errors="replace"))
        while self.warnings:
            warn(self.warnings.pop(0).decode(errors="replace"))
        if failure:
            raise failure

    def take_text(self, function: Any, *arguments: Any) -> str:
        error = c_void_p()
        pointer = function(self.pointer, *arguments, byref(error))
        try:
            self.conclude(error)
            return ctypes.string_at(pointer).decode(errors="replace")
        finally:
            text_free(pointer)

    def text(self, format: str) -> str:
        return self.take_text(answer_text, encode(format))

    def cases(self) -> int:
        return int(answer_cases(self.pointer))

    def results(self, first: int, count: int) -> str:
        return self.take_text(answer_results, first, count)

    def strings(self, path: str) -> list[str]:
        """A field that is a list of texts."""
        return [answer_string(self.pointer, encode(f"{path}/{index}")).decode(errors="replace")
                for index in range(answer_count(self.pointer, encode(path)))]

    def is_complete(self) -> bool:
        return bool(answer_is_complete(self.pointer))
