"""What a reply holds when it is the real thing. These follow the templates and file formats."""

A_SHEET, A_CARD, A_DIALOG = 'id="hea"', 'id="card-', 'id="dialog-title"'
A_CHARACTER_FILE, A_JPEG, A_ZIP = '"nvs-character"', "JFIF", "account.json"


def an_entry(action: str) -> str:
    return f'data-action="{action}"'


def the_result(action: str) -> str:
    return f'{an_entry(action)} class="entry result"'
