"""Messages, which are put into words last, in the reader's language. Internal."""

from bonepile.i18n.languages import ENGLISH, choose_language, language, languages, speaking
from bonepile.i18n.message import Message, all_of, msg, msg_in, one_of, plural
from bonepile.i18n.numbers import decimal, percent

__all__ = [
    "ENGLISH",
    "Message",
    "all_of",
    "choose_language",
    "decimal",
    "language",
    "languages",
    "msg",
    "msg_in",
    "one_of",
    "percent",
    "plural",
    "speaking",
]
