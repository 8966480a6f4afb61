from django.apps import AppConfig

from sheets import converters


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        converters.register()
