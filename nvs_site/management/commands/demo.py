import secrets
from itertools import count
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.urls import reverse

from nvs_site.server.addresses import address
from sheets.actions.demo import make_demo
from sheets.models import Player
from sheets.operations.tap import Tap


class Command(BaseCommand):
    help = "Adds a sample campaign under a new account, and prints how to sign in to it."
    requires_system_checks = []

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> str:
        names = (f"demo{number if number > 1 else ''}" for number in count(1))
        name = next(one for one in names if not Player.objects.filter(folded_name=one).exists())
        password = secrets.token_urlsafe(12)
        campaign_id = make_demo(Player.objects.create_user(name, password=password), Tap())
        return (
            f"Start the site, and open {address(reverse('board', args=[campaign_id]))}\n"
            f"Username: {name}\nPassword: {password}"
        )
