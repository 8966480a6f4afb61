"""The Jinja environment: what every template can call."""

import json
from fractions import Fraction
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import segno
from crispy_forms.utils import render_crispy_form
from django.forms import BaseForm
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from rules.core import limits, menu, words
from rules.core.words import figure
from rules.fights.fight import turn_of
from rules.sheet import effects, promotion
from rules.time import clock
from sheets.forms.base import crispy_helper
from sheets.operations.notes import NOTE_TITLES, may_write
from sheets.operations.sessions import story_in
from sheets.pages.presenting import buttons, cards, gear
from sheets.pages.presenting.awaited import awaited
from sheets.pages.presenting.direction import isolated
from sheets.pages.presenting.outcome import in_a_line, outcome
from sheets.pages.presenting.prose import note_html
from sheets.pages.presenting.quick_jinja import PageEnvironment
from sheets.pages.presenting.remembering import remembered
from sheets.storage.unloaded import is_whole

ANY_ID = 987_654_321


@lru_cache(maxsize=1_024)
def _url_pattern(name: str, *rest: object) -> str:
    return reverse(name, args=(ANY_ID, *rest)).replace(str(ANY_ID), "{}", 1)


@lru_cache(maxsize=2_048)
def url(name: str, *args: object) -> str:
    """A board asks for hundreds of these, and `reverse` is slow, so one serves for every id."""
    if args and type(args[0]) is int:
        return _url_pattern(name, *args[1:]).format(args[0])
    return reverse(name, args=args)


def crispy(form: BaseForm) -> Markup:
    return Markup(render_crispy_form(form, crispy_helper(form)))


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    return ">99%" if Fraction(199, 200) <= chance < 1 else f"{round(chance * 100)}%"


def decimal(number: Fraction) -> str:
    return f"{float(number):.1f}".removesuffix(".0")


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    return Markup(
        segno.make(text).svg_inline(omitsize=True, light="#fff", title="QR code of the link")
    )


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, cache_size=-1)
    env = PageEnvironment(**options)
    env.globals |= {
        "cached": remembered,
        "sending": buttons.sending,
        "by_fingerprint": attrgetter("id", "fingerprint"),
        "card_facts": cards.facts,
        "tile_facts": cards.tiles,
        "url": url,
        "static": cache(static),
        "crispy": crispy,
        "qr_code": qr_code,
        "initial": cards.initial,
        "turn_of": turn_of,
        "badges": cards.badges,
        "why_not": buttons.why_not,
        "why_not_at_the_table": buttons.why_not_at_the_table,
        "whole": is_whole,
        "may": buttons.may,
        "may_play": buttons.may_play,
        "awaited": awaited,
        "next_belt": promotion.next_belt,
        "next_step": promotion.next_step,
        "gains_of": promotion.gains_of,
        "story_in": story_in,
        "outcome": outcome,
        "in_a_line": in_a_line,
        "how_long": effects.how_long,
        "timeline": clock.timeline,
        "describe_effect": effects.describe,
        "describe_item": gear.describe_item,
        "tolerance_text": menu.tolerance_text,
        "ATTRIBUTES": [(key, words.LABELS[key]) for key in limits.ATTRIBUTES],
        "KNOCKOUT_HEA": limits.KNOCKOUT_HEA,
        "may_write": may_write,
        "NOTE_TITLES": NOTE_TITLES,
    }
    env.filters |= {
        "percent": percent,
        "decimal": decimal,
        "figure": figure,
        "isolated": isolated,
        "as_tuple": tuple,
        "json": json.dumps,
        "label": words.label,
        "note_html": note_html,
        "listing": words.listing,
        "counted": words.count,
        "duration": words.duration,
        "short": words.short_duration,
        "moment": words.moment,
        "edo_hour": words.edo_hour,
        "signed": words.signed,
        "tenths": words.tenths,
        "changes_text": words.changes_text,
    }
    return env
