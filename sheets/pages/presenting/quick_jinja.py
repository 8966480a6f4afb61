"""Jinja, without three generalities that our pages do not use and that cost them time."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape


class PageCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class PageContext(Context):
    def call(
        self, target: Any, /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **kw: Any
    ) -> Any:
        """Jinja's own asks each function if it wants the context, which none of ours does."""
        return target(*args, **kw)


class PageEnvironment(Environment):
    context_class = PageContext
    code_generator_class = PageCode

    @staticmethod
    def escape(value: object) -> object:
        """Most of what a page prints is markup already, of which Jinja's own makes a copy."""
        return value if type(value) is Markup else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own ChainMap is walked at each import, for an eighth of a page."""
        return {**self.globals, **(d or {})}
