"""What the operator offers, and which of it a document gets."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from keystrata.engine import Engine
from keystrata.errors import KeystrataError, OptionError, check_choice
from keystrata.rankers.base import Ranker
from keystrata.rankers.strata import STYLES, Strata
from keystrata.selection import Selection
from keystrata.text.languages import NAMES, language_code, load_language
from keystrata.types import Document
from keystrata.vocabulary import Vocabulary


class Method(NamedTuple):
    summary: str
    styles: list[str]
    languages: list[str]


Menu = dict[str, Method]  # by the names that clients use


def language_name(code: str) -> str:
    return NAMES[code]


def check_request(menu: Menu, method: str | None, style: str | None) -> None:
    if method is not None:
        check_choice("method", method, menu)
    if style is None:
        return
    check_choice("style", style, STYLES)
    styled = [name for name in menu if style in menu[name].styles]
    if not styled:
        raise OptionError(f"no method of this service has the style {style}; leave out the style")
    if method is not None and method not in styled:
        raise OptionError(
            f"{method} does not have the style {style}; "
            f"leave out the style, or choose the method {' or '.join(styled)}"
        )


@dataclass
class Offer:
    """It is sent to each worker, which loads the models for itself."""

    rankers: Mapping[str, Ranker]  # the first is the default
    by_language: bool  # the operator named no method, so a document may get its language's own
    language: str | None
    threads: int | None
    max_characters: int | None
    vocabulary: Vocabulary | None = None
    _engines: dict[tuple[str | None, str | None], Engine] = field(default_factory=dict)
    _menu: Menu = field(default_factory=dict)

    def is_slow(self, method: str | None) -> bool:
        """Whether it runs a large network, as all do that need more than the base install."""
        return self.rankers[method or next(iter(self.rankers))]._needs != Ranker._needs

    def index_vocabulary(self) -> None:
        """Warns of its disputed aliases. A large one takes seconds, which no client should wait."""
        if self.vocabulary is not None:
            self.vocabulary.index(load_language(self.language or "en"))

    def load(self) -> Menu:
        with warnings.catch_warnings(action="ignore"):  # the command has shown them
            self.index_vocabulary()
        for name, ranker in self.rankers.items():
            # Whatever is set up at first use is then ready for the first client.
            self.engine(name, None).run([Document("Solar power is cheap.")], Selection())
            styles = [style for style in STYLES if self._has_style(name, style)]
            languages = [code for code in NAMES if self._reads(name, None, code)]
            self._menu[name] = Method(ranker._summary, styles, languages)
        return self._menu

    def engine(self, name: str | None, style: str | None) -> Engine:
        if (name, style) not in self._engines:
            ranker = None if name is None else self._ranker(name, style)
            self._engines[name, style] = Engine(
                ranker, self.language, None, self.threads, self.max_characters
            )
        return self._engines[name, style]

    def choose(self, method: str | None, style: str | None, language: str | None) -> str | None:
        """The method named, or else the first that fits. None leaves the choice to the engine."""
        if self.by_language and method is None and style is None:
            return None
        names = [name for name in self._menu if style is None or style in self._menu[name].styles]
        if language is None:
            return method or names[0]
        code = language_code(language)
        able = [name for name in names if self._reads(name, style, code)]
        if able and method in (None, *able):
            return method or able[0]
        raise OptionError(self._why_not(method, style, code))

    def _why_not(self, method: str | None, style: str | None, code: str) -> str:
        able = [name for name in self._menu if code in self._menu[name].languages]
        language = language_name(code)
        if style is not None and able and method in (None, *able):
            return f"the style {style} is not for {language}; leave out the style"
        if able:
            return f"{method} does not read {language}; choose the method {' or '.join(able)}"
        if self.by_language:
            unwanted = " and the ".join(["method"] * bool(method) + ["style"] * bool(style))
            return f"{next(iter(self._menu))} does not read {language}; leave out the {unwanted}"
        return f"no method of this service reads {language}; its operator can add one with --method"

    def _ranker(self, name: str, style: Any) -> Ranker:
        ranker = self.rankers[name]
        return replace(ranker, style=style) if style and isinstance(ranker, Strata) else ranker

    def _has_style(self, name: str, style: str) -> bool:
        try:
            return isinstance(self.rankers[name], Strata) and bool(self.engine(name, style))
        except OptionError:  # a model has only the styles that it was trained for
            return False

    def _reads(self, name: str, style: str | None, code: str) -> bool:
        try:
            self._ranker(name, style)._check_language(code)
        except KeystrataError:
            return False
        return True
