import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nvs_site.discord.messages import next_message
from tests.discord.stand_in import Call


def messages(text, told=""):
    while message := next_message(text, told):
        yield message.content
        told = message.told


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Run! It is well-known: 3 ryo, at 9:30.", "Run! It is well-known: 3 ryo, at 9:30."),
        ("*a* __b__ ~~c~~ ||d|| `e` \\", r"\*a\* \_\_b\_\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](https://b.example) <@1> :x:", r"\[a\](https\://b.example) \<@1\> \:x:"),
        (":100: :8ball:", r"\:100: \:8ball:"),
        ("# a\n> b\n-# c\n1. d\n - e", "\\# a\n\\> b\n\\-\\# c\n1\\. d\n \\- e"),
    ],
)
def test_text_stays_text(typed, sent):
    assert list(messages(f"Edo*\n{typed}")) == [f"**Edo\\***\n{sent}"]


@settings(max_examples=25, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.text("a*\\. \n🥷", min_size=1, max_size=4), st.integers(1, 900)), max_size=4
    )
)
def test_a_long_text_is_sent_whole_and_in_order_within_the_limit(runs):
    text = "Edo\n" + "".join(run * times for run, times in runs) + "End"
    sent = list(messages(text))
    assert all(len(one.encode("utf-16-le")) <= 2 * 2_000 for one in sent)
    read = "".join(Call(0, "", {"content": one}).text for one in sent)
    assert "".join(read.split()) == "".join(text.split())
    assert all(sent)


def test_a_text_that_is_corrected_midway_goes_on_from_there():
    told = "Edo\nOne. Two. "
    assert list(messages("Edo\nOne. Two. Four.", told)) == ["Four."]
    assert list(messages("Edo\nOne. Ten. Four.", told)) == ["Ten. Four."]
    assert list(messages("Edo\nOne. Two.", told)) == []
