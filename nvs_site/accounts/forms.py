from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError

from rules.core.words import count, folded
from sheets.forms.base import Form
from sheets.forms.fields import fields_of
from sheets.models import Player, Token

PASSWORD_ADVICE = "At least 8 characters, and nothing easy to guess."
NAME_ADVICE = "A name can have letters, digits and . - _ + @, but no spaces."


def name_taken() -> ValidationError:
    return ValidationError("That name is taken.", code="taken")


class PlainlyWorded(forms.BaseForm):
    """Django's own messages speak of fields and values."""

    def full_clean(self) -> None:
        for field in self.fields.values():
            field.error_messages = {
                **field.error_messages,
                "required": "Fill this in.",
                "max_length": "That is too long. Use at most %(limit_value)d characters.",
                "null_characters_not_allowed": "That has a character that cannot be used.",
            }
        super().full_clean()


class TypedTwice(PlainlyWorded):
    def validate_passwords(self, first: str = "password1", second: str = "password2") -> None:
        typed = self.cleaned_data.get(first), self.cleaned_data.get(second)
        if all(typed) and typed[0] != typed[1]:
            self.add_error(second, "The two passwords do not match.")


class SignInForm(PlainlyWorded, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. An admin can reset a password.",
    }


class SignUpForm(TypedTwice, auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("username",)
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": "What your table will see. Letters and digits, with no spaces."}
        error_messages = {"username": {"invalid": NAME_ADVICE}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.filter(folded_name=folded(name)).exists():
            raise name_taken()
        return name

    def validate_unique(self) -> None:
        """Done above. Asked again, a name taken in between would not be said to be `taken`."""


class NewPasswordForm(TypedTwice, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        again = self.fields["new_password2"]
        again.label, again.help_text = "New password again", ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    error_messages = {"password_incorrect": "That is not your password."}

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(player, *args)
        if tokens := player.tokens.count():
            self.fields["end_tokens"] = forms.BooleanField(
                label=f"Also revoke my {count(tokens, 'API token') if tokens > 1 else 'API token'}",
                help_text="Do this if someone else may have had your password.",
                required=False,
            )


class ConfirmWithPasswordForm(PlainlyWorded, forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")


class TokenForm(Form):
    def prepare(self) -> None:
        self.fields |= fields_of(Token, "name")
        self.fields["name"].label = "What is it for?"
