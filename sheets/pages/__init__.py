"""The pages, their dialogs and their taps."""
