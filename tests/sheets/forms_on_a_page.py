"""Reads a form as a browser would submit it untouched."""

from html.parser import HTMLParser


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in attributes:
                self.fields.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "input" and kind != "file":
            self.fields[name] = attributes.get("value") or ""
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in attributes or self.select not in self.fields:
                self.fields[self.select] = attributes["value"]
        elif tag == "textarea":
            self.textarea, self.fields[name] = name, ""

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def fields_in(html):
    reader = _Reader()
    reader.feed(html)
    return reader.fields
