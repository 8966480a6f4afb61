from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError

from rules.core.words import folded
from sheets.forms.base import Form
from sheets.forms.fields import fields_of
from sheets.models import Player, Token

PASSWORD_ADVICE = "At least 8 characters, and nothing easy to guess."


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. An admin can reset a password.",
    }


class SignUpForm(auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("username",)
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": "What your table will see. Letters and digits, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.filter(folded_name=folded(name)).exists():
            raise ValidationError("That name is taken.")
        return name


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        again = self.fields["new_password2"]
        again.label, again.help_text = "New password again", ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    pass


class ConfirmWithPasswordForm(forms.Form):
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
