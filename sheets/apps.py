from django.apps import AppConfig

from sheets.web import converters


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        converters.register()
