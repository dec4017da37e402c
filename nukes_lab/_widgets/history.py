"""An editor's work, with the steps that Undo and Redo lead to."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

# How many steps of Undo, and of Redo, outlive the kernel.
MOST_STEPS = 100

Step = TypeVar("Step")
Document = dict[str, Any]


class History(ABC, Generic[Step]):
    def __init__(self, now: Step) -> None:
        self.now, self.past, self.future = now, list[Step](), list[Step]()

    @staticmethod
    @abstractmethod
    def document(step: Step) -> Document: ...

    @staticmethod
    @abstractmethod
    def step(document: Document) -> Step:
        """Read a document back. A key that has been dropped holds None."""

    def take(self, step: Step) -> None:
        if step != self.now:
            self.past.append(self.now)
            self.now, self.future = step, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def saved(self) -> Document:
        undo, redo = (self._differences(steps) for steps in (self.past, self.future))
        return {"map": self.document(self.now), "undo": undo, "redo": redo}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> Self:
        history = cls(cls.step(saved["map"]))
        history.past = list(cls._patched(saved["map"], saved["undo"]))[::-1]
        history.future = list(cls._patched(saved["map"], saved["redo"]))[::-1]
        return history

    def _differences(self, steps: Sequence[Step]) -> list[Document]:
        """Store each step by the keys in which it differs from the one before."""
        documents = map(self.document, [self.now, *reversed(steps[-MOST_STEPS:])])
        return [
            {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
            for old, new in itertools.pairwise(documents)
        ]

    @classmethod
    def _patched(cls, document: Document, patches: Iterable[Document]) -> Iterator[Step]:
        for patch in patches:
            document = document | patch
            yield cls.step(document)
