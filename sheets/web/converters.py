"""Parts of an address, narrow enough that whatever matches can go into a query."""

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter


class IdConverter(IntConverter):
    regex = "[1-9][0-9]{0,14}"


class CodeConverter(StringConverter):
    regex = "[A-Za-z0-9_-]{1,64}"


def register() -> None:
    register_converter(IdConverter, "id")
    register_converter(CodeConverter, "code")
