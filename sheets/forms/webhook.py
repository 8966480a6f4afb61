"""The forms of a campaign's webhook."""

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from sheets.access.webhook_addresses import may_call
from sheets.forms.base import Form
from sheets.forms.fields import LineField, switch
from sheets.journal.outbox import CHOICES, chosen_at
from sheets.models.webhook import URL_LENGTH


class AddressForm(Form):
    url = LineField(
        label="Webhook URL",
        max_length=URL_LENGTH,
        help_text="It is a secret, and is never shown again.",
        error_messages={"required": "Paste the webhook's address."},
        # As a password it is never sent back, nor kept in a draft. As a code it is not taken
        # for the account's own password by the browser.
        widget=forms.PasswordInput({"autocomplete": "one-time-code"}),
    )

    def prepare(self) -> None:
        """Only one that is sent empty on purpose switches it off."""
        self.fields["url"].required = self.whole or "url" not in self.sent

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        prefixes = settings.WEBHOOK_PREFIXES
        if url and not prefixes:
            raise ValidationError("This site's host has switched webhooks off.")
        if url and (url in prefixes or not may_call(url, prefixes)):
            raise ValidationError(
                f"This site cannot send to that. Copy the whole address, which begins {prefixes[0]}"
            )
        return url


class TopicsForm(Form):
    only_changes = True

    def prepare(self) -> None:
        self.fields |= {topic.value: switch(choice.label) for topic, choice in CHOICES.items()}
        self.initial.update({name: name in chosen_at(self.seat) for name in self.fields})
